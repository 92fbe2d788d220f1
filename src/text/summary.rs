//! A description cut down to a line of plain text, for lists and for `<meta>`.

const MAX_CHARS: usize = 200;

/// The text up to its first blank line.
pub fn first_paragraph(description: &str) -> &str {
    description.split("\n\n").next().unwrap_or_default()
}

/// The first sentence of the first paragraph, on one line and without the commonest markup.
pub fn first_sentence(description: &str) -> String {
    let start = &description[..description.floor_char_boundary(8 * MAX_CHARS)];
    let is_prose = |line: &&str| {
        !line.trim().is_empty() && !line.trim_start().starts_with(['#', '+', '<', '|']) && !line.starts_with("```")
    };
    let lines = start.lines().skip_while(|line| !is_prose(line)).take_while(is_prose);
    let mut sentence = String::new();
    for word in lines.flat_map(str::split_whitespace).take_while(|word| *word != "---") {
        if sentence.len() + word.len() > MAX_CHARS {
            if sentence.is_empty() {
                sentence.extend(word.chars().take(MAX_CHARS / 2));
            }
            sentence.push('…');
            break;
        }
        if !sentence.is_empty() {
            sentence.push(' ');
        }
        push_without_markup(&mut sentence, word);
        if sentence.ends_with(['.', '。']) && !["e.g.", "i.e.", "(e.g.", "(i.e.", "vs."].contains(&word) {
            break;
        }
    }
    sentence
}

fn push_without_markup(sentence: &mut String, word: &str) {
    if !word.contains(['`', '*', ']']) {
        return sentence.push_str(word);
    }
    let word = word.replace('`', "").replace("**", "");
    let is_target = |rest: &str| rest.starts_with(['#', '/', '.']) || rest.starts_with("http");
    match word.split_once("](").filter(|(_, rest)| is_target(rest)) {
        Some((label, rest)) => {
            sentence.push_str(label);
            sentence.rfind('[').map(|bracket| sentence.remove(bracket));
            sentence.push_str(rest.rsplit_once(')').map_or("", |(_, after)| after));
        }
        None => sentence.push_str(&word),
    }
}
