use super::Key;
use crate::catalog::write::keyword;
use crate::game::Capture;

pub(super) const CAPTURE: Key = Key {
    name: "capture",
    read: |reader, value, terms| reader.keyword("capture", value, &Capture::NAMES).map(|way| terms.capture = way),
    replace: |base, child| base.capture = child.capture,
    write: |terms| Some(keyword(&Capture::NAMES, terms.capture)),
    requirements: &[],
};

pub(super) const MUST_CAPTURE: Key = Key {
    name: "must_capture",
    read: |reader, value, terms| reader.boolean("must_capture", value).map(|must| terms.must_capture = must),
    replace: |base, child| base.must_capture = child.must_capture,
    write: |terms| terms.must_capture.then(|| true.to_string()),
    requirements: &[],
};
