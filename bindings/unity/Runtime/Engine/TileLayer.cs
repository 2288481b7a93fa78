using System;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace Tilewright
{
    /// <summary>A Tilemap, and the tiles to paint it with. Its component replaces all that is on it.</summary>
    [Serializable]
    public class TileLayer
    {
        /// <summary>Where to paint.</summary>
        public Tilemap Tilemap;

        /// <summary>What to paint with.</summary>
        public TilesetAsset Tileset;
    }

    /// <summary>A Tilemap that shows one layer of a world.</summary>
    [Serializable]
    public sealed class WorldTileLayer : TileLayer
    {
        /// <summary>The layer whose values are the tileset's terrains.</summary>
        [Tooltip("The layer whose values are the tileset's terrains.")]
        public WorldLayer WorldLayer;
    }
}
