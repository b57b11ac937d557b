//! The games that write NetHack's logs.

use strum::{EnumString, IntoStaticStr, VariantNames};

use super::Named;

/// A game that nhaudit can name. A line's `variant` field can name others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Variant {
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
    /// The logs do not tell which game wrote them.
    Unknown,
}

impl Variant {
    /// Whether this variant scores as the NetHack version that it names.
    pub(crate) fn is_vanilla(self) -> bool {
        matches!(self, Variant::NetHack | Variant::Tnnt)
    }
}

impl<S> Named<Variant, S> {
    pub(crate) fn is_vanilla(&self) -> bool {
        self.known().is_some_and(Variant::is_vanilla)
    }
}
