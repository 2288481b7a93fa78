using UnityEngine;

namespace Tilewright
{
    /// <summary>Ready tilesets to prototype with, made in memory.</summary>
    public static class StarterArt
    {
        /// <summary>Draws a level: solid walls and their floor.</summary>
        public static TilesetAsset Level(Palette wall = Palette.Rock, Palette floor = Palette.Earth)
        {
            TilesetAsset tileset = ScriptableObject.CreateInstance<TilesetAsset>();
            var sheet = new Sheet(SheetOrder.Godot, wall, floor);
            tileset.AddStarterArt(sheet, Library.TerrainWall, Library.TerrainFloor, solid: true);
            return tileset;
        }

        /// <summary>Draws <see cref="WorldLayer.Biome"/>.</summary>
        public static TilesetAsset Biomes() => FromTheme(ArtTheme.WorldBiomes);

        /// <summary>Draws <see cref="WorldLayer.Surface"/> over the biomes: solid water, and stairs.</summary>
        public static TilesetAsset Surfaces() => FromTheme(ArtTheme.WorldSurfaces);

        /// <summary>Draws <see cref="WorldLayer.Cave"/>: solid rock, and the caves' floor.</summary>
        public static TilesetAsset Caves() => FromTheme(ArtTheme.WorldCaves);

        private static TilesetAsset FromTheme(ArtTheme theme)
        {
            TilesetAsset tileset = ScriptableObject.CreateInstance<TilesetAsset>();
            foreach (ThemeSheet entry in Library.ListThemeSheets(theme))
            {
                var sheet = new Sheet(SheetOrder.Godot, entry.Palette, entry.Ground);
                tileset.AddStarterArt(sheet, entry.Terrain, entry.GroundTerrain, entry.IsSolid || entry.IsLiquid);
                if (entry.JoinedTerrain != Library.None) tileset.Join(entry.Terrain, entry.JoinedTerrain);
            }
            return tileset;
        }
    }
}
