//! The games that write NetHack's logs.

pub(crate) const NETHACK: &str = "nethack";
pub(crate) const TNNT: &str = "tnnt";
pub(crate) const UNKNOWN: &str = "unknown";

/// Every name that a line's variant is told as.
pub(crate) const VARIANTS: [&str; 19] =
    *<Variant as strum::VariantNames>::VARIANTS.first_chunk().unwrap();

/// A game that nhaudit can name. A line's `variant` field can name others.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr, strum::VariantNames,
)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Variant {
    NetHack,
    Tnnt,
    AceHack,
    DNetHack,
    DynaHack,
    EvilHack,
    FiqHack,
    Fourk,
    GnollHack,
    GruntHack,
    HackEm,
    JNetHack,
    NetHack4,
    NotDNetHack,
    SlashEm,
    SpliceHack,
    SporkHack,
    UnNetHack,
    XNetHack,
}

/// Whether this variant scores as the NetHack version that it names.
pub(crate) fn is_vanilla(variant: &str) -> bool {
    variant == NETHACK || variant == TNNT
}
