use super::Key;
use crate::catalog::write::string;
use crate::grid::Shape;

pub(super) const BOARD: Key = Key {
    name: "board",
    read: |reader, value, terms| {
        let text = value.get_ref().as_str().map_or_else(|| reader.written(value).replace('`', ""), str::to_owned);
        Shape::read(&text)
            .map_or_else(|(cause, remedy)| reader.refuse(value, cause, remedy), Some)
            .map(|shape| terms.shape = shape)
    },
    replace: |base, child| base.shape = child.shape,
    write: |terms| (terms.shape != Shape::STANDARD).then(|| string(terms.shape)),
    requirements: &[],
};
