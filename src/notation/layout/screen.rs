//! The full-screen game's table, copied as text.

use super::*;

/// Above the piles' keys are the rules and the foundations. Below them, as far as the next words, each card
/// belongs to the nearest key, and may be named in two corners.
pub(super) fn read<'a>(text: &'a str, notes: &mut Notes) -> Result<Option<(Place, Vec<Reading<'a>>)>> {
    let keys = |line: &'a str| (0usize..).zip(line.chars()).filter(|&(_, c)| !" \u{A0}[]".contains(c));
    let is_keys = |&(_, line): &(usize, &'a str)| keys(line).map(|(_, key)| key).eq("1234567890-=".chars());
    let Some((above, key_line)) = text.lines().enumerate().find(is_keys) else { return Ok(None) };
    let lines = (1..).zip(text.lines()).map(|(number, text)| Line::of(text, number));
    let (start, mut heading) = (Place { line: above + 1, column: 1 }, lines.clone().take(above));
    let tops = cards(&Vec::from_iter(heading.clone().flatten()));
    let is_cut_short =
        heading.clone().any(|line| line.text.contains(" rules") && line.text.trim_end().ends_with("..."));
    heading.try_for_each(|line| notes.read(line))?;
    if tops.size() != 4 || notes.title_rules.is_none() || is_cut_short {
        return start
            .refuse("this copy of the game's screen lacks its rules or its foundations: copy it all");
    }
    notes.state_foundations(start, tops)?;
    let is_word = |token: Token| token.text.len() > 1 && token.text.ends_with(char::is_lowercase);
    let (mut piles, keys) = (vec![Vec::<Token>::new(); PILES], Vec::from_iter(keys(key_line)));
    for token in lines.skip(above + 1).take_while(|line| !{ *line }.any(is_word)).flatten() {
        let nearest =
            (0..PILES).min_by_key(|&pile| (2 * keys[pile].0 + 1).abs_diff(token.left + token.right));
        piles[nearest.unwrap_or(0)].extend(token.card().map(|_| token));
    }
    piles.iter_mut().for_each(|pile| pile.dedup_by_key(|token| token.kind));
    Ok(Some((start, vec![Reading("the game's screen", true, Ok(piles))])))
}
