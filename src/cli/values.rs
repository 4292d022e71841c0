//! The values of options that name a piece, a fragment or a turn.

/// An index, from the number that people see.
pub fn parse_number(text: &str) -> Result<usize, &'static str> {
    text.parse::<usize>()
        .ok()
        .and_then(|number| number.checked_sub(1))
        .ok_or("give a number, from 1")
}

/// Quarter turns clockwise, from degrees or from a count of quarter turns.
pub fn parse_rotation(text: &str) -> Result<u8, &'static str> {
    match text.parse::<i32>() {
        Ok(degrees) if degrees % 90 == 0 => Ok((degrees / 90).rem_euclid(4) as u8),
        Ok(quarters @ 1..=3) => Ok(quarters as u8),
        _ => Err("give 0, 90, 180 or 270 degrees"),
    }
}
