#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    Light,
    Dark,
}

macro_rules! palette {
    ($($(#[$doc:meta])* $name:ident = $light:literal $dark:literal,)*) => {
        /// A named colour. The viewer picks its value, so a change of theme needs no new scene.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Colour {
            $($(#[$doc])* $name,)*
        }

        impl Colour {
            pub const ALL: &[Self] = &[$(Self::$name,)*];
        }

        const VALUES: &[[u32; 2]] = &[$([$light, $dark],)*];
    };
}

palette! {
    /// What lies around a world.
    Void = 0xe9edf3 0x0b0f17,
    Floor = 0xfdf9f0 0x34435a,
    FloorDim = 0xc3cad8 0x141a27,
    /// Patterns on a floor.
    Joint = 0x5d6580 0x9db2dc,
    WallTop = 0x66739a 0x56638e,
    WallEdge = 0x8f9bbd 0x7886b4,
    WallFace = 0x3f4968 0x272d4e,
    Shadow = 0x1c2340 0x02040a,
    /// Marks that must stand out from a floor.
    Ink = 0x1d2438 0xeef2fb,
    /// Marks on ink or on any hue.
    Paper = 0xffffff 0x0f1420,
    Muted = 0x626c86 0x93a0bd,
    /// What a person has selected.
    Accent = 0x0a7f8c 0x4fe0d8,
    /// The same in both themes, as are the materials below.
    White = 0xffffff 0xf6f8fc,
    Black = 0x161b2b 0x0d111c,
    Steel = 0xa9b3c7 0x9aa6bf,
    Slate = 0x39425c 0x454f6d,
    Uniform = 0x2b4cb8 0x3a62dc,
    Crimson = 0xb92f40 0xb92f40,
    Heart = 0xe8404f 0xf0505c,
    Fur = 0xf2762e 0xf98238,
    FurDark = 0xa63d0f 0xa63d0f,
    Cream = 0xffe9d2 0xffe9d2,
    Skin = 0xf6c9a0 0xf2c49b,
    Leaf = 0x4aa562 0x47a468,
    LeafDark = 0x2c7549 0x276b47,
    LeafLight = 0x86d07f 0x7fcf86,
    Grass = 0xa9d08a 0x27452f,
    GrassDark = 0x83b56c 0x1b3423,
    Sand = 0xe3d7a8 0x55603f,
    Water = 0x56aee6 0x2f78b8,
    Bark = 0x7a5233 0x6b4a30,
    Carrot = 0xf59a23 0xffab38,
    Hare = 0xfffdf8 0xefe9df,
    HareDark = 0xd9cdbf 0xb9ae9f,
    /// A torch's light.
    Glow = 0xf0b21a 0xffd24d,
    /// A machine's light.
    Beam = 0x4a90f0 0x8cc4ff,
    Red = 0xd32f3f 0xff6b72,
    Orange = 0xc4560a 0xffa04d,
    Yellow = 0x946f00 0xf7d653,
    Green = 0x15834a 0x56dd92,
    Teal = 0x0a7f8c 0x4fe0d8,
    Blue = 0x2563d9 0x6cb0ff,
    Violet = 0x7c45d6 0xb99aff,
    Pink = 0xc62f8b 0xff8ccb,
}

impl Colour {
    /// Hues for telling things of one kind apart, in an order that keeps neighbours unlike.
    pub const HUES: [Self; 8] = [
        Self::Blue,
        Self::Orange,
        Self::Violet,
        Self::Pink,
        Self::Yellow,
        Self::Teal,
        Self::Red,
        Self::Green,
    ];

    /// In sRGB.
    pub fn rgb(self, theme: Theme) -> [u8; 3] {
        let [_, rgb @ ..] = VALUES[self as usize][theme as usize].to_be_bytes();
        rgb
    }
}
