//! No damage to an honest log gives an accusation.
