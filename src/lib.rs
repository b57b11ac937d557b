pub mod game;
pub mod parse;
pub mod score;
pub mod audit;
