//! One game's columns, by name.

use chrono::{DateTime, Utc};

use super::{COLUMNS, Cell, column};
use crate::audit::Game;

/// What one game has in one column.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// It is not known, or does not apply.
    Null,
    /// A count or a score.
    Int(i64),
    /// A set of bits.
    Bits(u64),
    /// The multiplier.
    Float(f64),
    /// A start or an end.
    Time(DateTime<Utc>),
    /// Anything else.
    Text(String),
}

impl Value {
    fn of(cell: &Cell<'_>) -> Value {
        match *cell {
            Cell::Null => Value::Null,
            Cell::Int(number) => Value::Int(number),
            Cell::Bits(bits) => Value::Bits(bits),
            Cell::Float(number) => Value::Float(number),
            Cell::Time(time) => {
                DateTime::from_timestamp_millis(time).map_or(Value::Null, Value::Time)
            }
            _ => Value::Text(cell.plain().into_owned()),
        }
    }
}

impl Game {
    /// The game's value in one of the audit's columns; `None` if there is no such column.
    ///
    /// ```
    /// let options = nhaudit::Options::default();
    /// let game = nhaudit::Auditor::new(&options).line("version=3.4.3:points=24400:death=ascended");
    /// assert_eq!(game.column("ending"), Some(nhaudit::Value::Text("ascended".into())));
    /// ```
    pub fn column(&self, name: &str) -> Option<Value> {
        Some(Value::of(&column(name)?.cell(&self.borrowed())))
    }

    /// The names of the audit's columns, in order.
    pub fn column_names() -> impl Iterator<Item = &'static str> {
        COLUMNS.iter().map(|column| column.name)
    }
}
