//! Reads the toy by the colour in the middle of each cell.

use gridling::games::{Found, Mark, ReadError, Reader, Reading, Search};
use gridling::geometry::{Frame, Grid};
use gridling::vision::colour::channel_gap;
use gridling::vision::grids::Candidate;
use gridling::vision::probe::colour_at;

use super::TILES;

const SAME_COLOUR: u8 = 20;

pub struct ToyReader(Grid);

impl Reader for ToyReader {
    fn learn(candidate: &Candidate, search: &Search) -> Result<Found<Self>, ReadError> {
        let mut reader = Self(candidate.grid);
        Ok(Found { reading: reader.read(search.frame).ok_or(ReadError::NoBoard)?, reader })
    }

    fn read(&mut self, frame: &Frame) -> Option<Reading> {
        let tile = |cell| {
            TILES
                .into_iter()
                .find(|(_, colour)| channel_gap(*colour, colour_at(frame, self.0.centre(cell))) <= SAME_COLOUR)
        };
        let cells = self.0.size().cells();
        let marks =
            cells.clone().map(|cell| tile(cell).map_or(Mark::EMPTY, |(symbol, _)| Mark { symbol, colour: None }));
        Some(Reading {
            doubtful: cells.filter(|&cell| tile(cell).is_none()).collect(),
            ..Reading::new(self.0, marks.collect())
        })
    }
}
