using System;

namespace Tilewright
{
    public partial class World
    {
        /// <summary>One period of it.</summary>
        public CellRect Bounds => new CellRect(0, 0, Width, Height);

        /// <summary>Its shape, in tiles.</summary>
        public Torus Torus => new Torus(Width, Height);

        /// <summary>Picks among a tile's variants. At first it is the generator's seed.</summary>
        public ulong VariantSeed { get; set; }

        private static ulong ReadSeed(ReadOnlySpan<byte> save)
        {
            using Generator generator = Generator.FromSave(save);
            return generator.Seed;
        }
    }
}
