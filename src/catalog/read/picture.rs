//! Reads a kind's `picture`: a name, or rows as a list or as lines of text.

use crate::catalog::reader::{Reader, Value, items};
use crate::piece::Picture;
use crate::text::{listed, quoted, suggestion};

pub(crate) fn picture(reader: &mut Reader<'_>, value: Value<'_>) -> Option<Picture> {
    let texts: Vec<&str> = items(value).into_iter().map(|item| reader.text(item)).collect::<Option<_>>()?;
    let rows: Vec<&str> =
        texts.iter().flat_map(|text| text.lines()).map(str::trim).filter(|row| !row.is_empty()).collect();
    if let [name] = rows[..]
        && name.starts_with(char::is_alphabetic)
    {
        let all = format!("draw one in rows of # and ., or name {}", listed(Picture::names(), "or"));
        let help = suggestion(name, Picture::names(), &all);
        return Picture::named(name)
            .or_else(|| reader.refuse(value, format!("there is no picture named {}", quoted(name)), help));
    }
    let width = rows.first().map_or(0, |row| row.len());
    let stray = rows.iter().flat_map(|row| row.chars()).find(|c| !"#.".contains(*c));
    let (cause, remedy) = match (stray, rows.iter().position(|row| row.len() != width)) {
        (Some(stray), _) => (
            format!("the picture holds {}", quoted(&stray.to_string())),
            "write # for a filled pixel and . for an empty one",
        ),
        (_, Some(row)) => {
            (format!("row {} of the picture is not as long as its first", row + 1), "fill the rows out with dots")
        }
        _ if width.max(rows.len()) > Picture::LARGEST => (
            format!("the picture is {width} by {}", rows.len()),
            "draw it in at most 16 by 16; 7 by 6 suits most boards",
        ),
        _ if !rows.iter().any(|row| row.contains('#')) => {
            ("the picture is empty".to_owned(), "draw it with #, or leave the key out")
        }
        _ => return Some(Picture::Own(rows.into_iter().map(str::to_owned).collect())),
    };
    reader.refuse(value, cause, remedy)
}
