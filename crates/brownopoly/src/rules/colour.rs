//! Colours by their names.

#[rustfmt::skip]
const COLOURS: [(&str, u32); 24] = [
    ("brown", 0x8b5a3c), ("lightblue", 0xa9d8f0), ("skyblue", 0xa9d8f0), ("cyan", 0x5fd3e6), ("pink", 0xd9389a),
    ("magenta", 0xd9389a), ("purple", 0x7b3fa0), ("violet", 0x9b59c8), ("darkpurple", 0x582c78), ("orange", 0xf08c24),
    ("red", 0xdd2c2c), ("yellow", 0xf5d820), ("gold", 0xd4a917), ("green", 0x1f9e54), ("lightgreen", 0x8fd88a),
    ("darkgreen", 0x14683a), ("teal", 0x12908e), ("blue", 0x1f5fbf), ("darkblue", 0x1c3f94), ("navy", 0x1c2f6e),
    ("black", 0x222222), ("grey", 0x999999), ("gray", 0x999999), ("white", 0xf2f2f2),
];

/// The colour that a name such as `Light Blue` says, as RGB.
pub(crate) fn named_colour(name: &str) -> Option<u32> {
    let letters = || name.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase());
    COLOURS.iter().find(|(word, _)| letters().eq(word.chars())).map(|&(_, colour)| colour)
}
