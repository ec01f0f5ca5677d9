//! Types, attributes and numbers: their text, and what passes ask of them.

mod dialects;
mod files;
mod limits;
mod numbers;
mod queries;
mod text;
