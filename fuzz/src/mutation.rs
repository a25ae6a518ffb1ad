use libfuzzer_sys::fuzzer_mutate;

/// Changing bytes nearly always breaks the syntax. So half of the time, this puts one line or word
/// in place of another, which more often gets past the parser.
pub fn mutate_text(data: &mut [u8], size: usize, most: usize, seed: u32) -> usize {
    let text = String::from_utf8_lossy(&data[..size]).into_owned();
    let is_word = |c: char| c.is_alphanumeric() || matches!(c, '_' | '-' | '?');
    let mut parts: Vec<&str> = match seed % 4 {
        0 => text.split_inclusive('\n').collect(),
        1 => text.split(|c| !is_word(c)).filter(|word| !word.is_empty()).collect(),
        _ => Vec::new(),
    };
    parts.retain(|part| !part.starts_with("//"));
    if parts.is_empty() {
        return fuzzer_mutate(data, size, most);
    }
    let pick = |bits: u32| parts[bits as usize % parts.len()];
    let (old, new) = (pick(seed >> 2), pick(seed >> 17));
    let at = old.as_ptr().addr() - text.as_ptr().addr();
    let changed = [&text[..at], new, &text[at + old.len()..]].concat();
    let size = changed.len().min(most);
    data[..size].copy_from_slice(&changed.as_bytes()[..size]);
    size
}
