//! KIF, the Japanese record format of Kakinoki's programs, which most shogi software reads and writes.

mod read;
mod write;

pub(super) use read::{games, is_marker};
pub(super) use write::{fits, write};

/// The headers that PGN has a tag for, or that need a name in ASCII there. Any other keeps its own name.
const HEADERS: [(&str, &str); 16] = [
    ("終了日時", "EndTime"),
    ("棋戦", "Event"),
    ("場所", "Site"),
    ("戦型", "Opening"),
    ("表題", "Title"),
    ("持ち時間", "TimeLimit"),
    ("秒読み", "Byoyomi"),
    ("消費時間", "TimeUsed"),
    ("掲載", "Publication"),
    ("備考", "Remarks"),
    ("作品名", "Composition"),
    ("作者", "Composer"),
    ("出典", "Source"),
    ("先手省略名", "WhiteShortName"),
    ("後手省略名", "BlackShortName"),
    ("記録係", "Recorder"),
];

/// What each side is called in an even game, and then in a handicap game.
const SIDES: [[&str; 2]; 2] = [["先手", "下手"], ["後手", "上手"]];

/// The numbers from 1, as files and as ranks or counts.
const FILES: [char; 9] = ['１', '２', '３', '４', '５', '６', '７', '８', '９'];
const NUMERALS: [char; 9] = ['一', '二', '三', '四', '五', '六', '七', '八', '九'];
const TEN: char = '十';
