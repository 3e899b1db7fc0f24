//! The shapes in which each pile is written out from its bottom.

use super::*;

impl<'a> Table<'a> {
    fn tokens(&self) -> Vec<Token<'a>> {
        self.rows.iter().flat_map(|row| &row.tokens).copied().collect()
    }

    /// Piles joined by `/`. A line that ends without one may end its pile, or may be wrapped within it.
    pub(super) fn joined(&self) -> Vec<Reading<'a>> {
        let cut = |is_wrapped: bool| {
            let goes_on = |a: &Token, b: &Token| is_wrapped || a.place.line == b.place.line || b.is("/");
            let pile = |part: &[Token<'a>]| match part {
                [cards @ .., last] if last.is("/") && !cards.is_empty() => cards.to_vec(),
                _ => part.to_vec(),
            };
            self.tokens().chunk_by(|a, b| !a.is("/") && goes_on(a, b)).map(pile).collect::<Piles>()
        };
        let (parted, slashes) = (cut(false), |row: &Row| row.line.text.matches('/').count());
        // Twelve piles in even rows were not wrapped.
        let is_even = parted.len() == PILES && !self.any(|row| slashes(row) != slashes(&self.rows[0]));
        let mut readings = vec![Reading("lines that each end a pile", true, Ok(parted))];
        if let Some(wrapped) = (!is_even && self.rows.len() > 1).then(|| cut(true)) {
            let is_whole = wrapped.len() == PILES;
            readings.insert(usize::from(!is_whole), Reading("wrapped lines", is_whole, Ok(wrapped)));
        }
        readings
    }

    /// A pile to a line. A line without cards may be an empty pile, unless those are written as `-`.
    pub(super) fn by_line(&self) -> Vec<Reading<'a>> {
        let is_list = self.rows.len() > 1 && !self.any(|row| !row[0].is("- – —"));
        let pile = |row: &Row<'a>| match row.role {
            Role::Cards => row[usize::from(is_list || row[0].kind == Kind::Bullet)..].to_vec(),
            _ => Vec::new(),
        };
        let is_line = |row: &&Row| matches!(row.role, Role::Cards | Role::Blank);
        let mut lines = Vec::from_iter(self.all.iter().filter(is_line));
        lines.truncate(
            lines.iter().rposition(|row| row.role == Role::Cards).map_or(0, |last| PILES.max(last + 1)),
        );
        let is_whole = lines.len() == PILES && (lines[0].role == Role::Cards || lines[0].line.number == 1);
        let is_sheet = is_whole && lines.iter().all(|row| row.cells > 1 && row.line.count() == row.len());
        let is_margin = |row: &&&Row| lines.len() < PILES && row.is_empty() && row.cells == 1;
        let piles = lines.iter().skip_while(is_margin).map(|row| pile(row)).collect();
        let counting = Reading("a pile to a line, blank ones too", is_sheet, Ok(piles));
        let is_double_spaced =
            self.rows.len() > 2 && self.rows.is_sorted_by(|a, b| a.line.number + 2 == b.line.number);
        let has_dash = self.rows.iter().any(|row| pile(row).iter().all(|token| token.kind == Kind::Dash));
        let skipping =
            |is_sure| Reading("a pile to a line", is_sure, Ok(self.rows.iter().map(pile).collect()));
        // Too many empty rows in a sheet are still no proof that none of them is a pile.
        let has_spacer =
            lines.iter().skip_while(|row| row.is_empty()).any(|row| row.is_empty() && row.cells > 1);
        match (has_dash || is_double_spaced && lines.len() < PILES, is_sheet) {
            (true, _) => vec![skipping(true)],
            (false, true) => vec![counting],
            (false, false) => {
                vec![skipping(!has_spacer || lines.len() <= PILES || self.rows.len() == PILES), counting]
            }
        }
    }

    /// A pile to a cell, in one row or a few even ones. Wide spaces also make cells, if they make twelve.
    pub(super) fn in_cells(&self) -> Vec<Reading<'a>> {
        let (width, is_sheet) = (PILES / self.rows.len(), self.cells > 1);
        let is_one = |a: &Token, b: &Token| if is_sheet { a.cell == b.cell } else { b.left < a.right + 2 };
        let count = |row: &Row| row.chunk_by(is_one).count();
        let is_even = !self.any(|row| count(row) != width && !(width..width + 3).contains(&row.cells));
        let is_sure = self.any(|row| count(row) < row.len())
            && (is_even || is_sheet && width == PILES && count(&self.rows[0]) > 1);
        let is_grid =
            self.all.iter().any(|row| row.role == Role::Header && (row.len().min(width) < PILES || !is_sure));
        let read = |margin: usize| {
            let mut piles = Vec::new();
            for (band, row) in self.rows.iter().enumerate() {
                for (index, cell) in row.chunk_by(is_one).enumerate() {
                    let column = if is_sheet { cell[0].cell.saturating_sub(margin) } else { index };
                    piles.resize((band * width + column).min(PILES).max(piles.len()), Vec::new());
                    piles.push(cell.to_vec());
                }
            }
            Reading("a pile to a cell", is_sure, Ok(piles))
        };
        let is_possible = width >= 3 && !is_grid && (is_sure || is_even && width == 6);
        self.margins(width).filter(|_| is_possible).map(read).collect()
    }

    /// A whole deal with nothing between its piles, in a long row or two, or in one column.
    pub(super) fn in_fours(&self) -> Option<Reading<'a>> {
        let is_deal =
            matches!(self.rows.len(), 1 | 2 | 48) && !self.any(|row| row.len() != 48 / self.rows.len());
        is_deal
            .then(|| Reading("a deal in fours", true, Ok(self.tokens().chunks(4).map(Vec::from).collect())))
    }

    /// Each pile goes where its label says, and piles that are not named are empty.
    pub(super) fn labelled(&self) -> Result<Piles<'a>> {
        let (mut piles, mut lines, mut open) = (vec![Vec::<Token>::new(); PILES], [0; PILES], None);
        let from_zero = usize::from(self.rows.iter().map(|row| row[0].number()).eq((0..PILES).map(Some)));
        let is_numbered = self.is_numbered();
        for (index, token) in self.rows.iter().flat_map(|row| row.iter().enumerate()) {
            // Cards go on to further lines only if their label has a line to itself.
            let is_beside =
                |pile: usize| piles[pile].first().is_some_and(|card| card.place.line == lines[pile]);
            open = open.filter(|&pile| index > 0 || !is_beside(pile));
            let refuse = |cause| Err(token.place.blame("", Error::Layout(cause)));
            let label = token.number().filter(|&n| token.kind == Kind::Label(n) || is_numbered && index == 0);
            match (label.map(|number| number + from_zero), token.kind, open) {
                (Some(n @ 1..=PILES), ..) => match std::mem::replace(&mut lines[n - 1], token.place.line) {
                    0 => open = Some(n - 1),
                    first => return refuse(format!("pile {n} was already given in line {first}")),
                },
                (Some(13), ..) => return Err(thirteenth(token)),
                (Some(n), ..) => return refuse(format!("there is no pile {n}: the piles are 1 to 12")),
                (_, Kind::Slash, _) => open = None,
                (_, Kind::Dash | Kind::Bullet, _) => {}
                (_, Kind::Link, Some(pile)) if piles[pile].is_empty() => {}
                (_, _, Some(pile)) => piles[pile].push(*token),
                (_, Kind::Word, _) => return Err(token.place.blame("", not_a_card(token.text))),
                _ => {
                    return token
                        .place
                        .refuse("a pile here has no label, but others have: label all or none");
                }
            }
        }
        Ok(piles)
    }
}
