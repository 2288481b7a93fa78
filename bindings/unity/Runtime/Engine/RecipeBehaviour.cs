using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace Tilewright
{
    /// <summary>A component that paints what a recipe generates on some Tilemaps.</summary>
    public abstract class RecipeBehaviour : MonoBehaviour
    {
        /// <summary>After the game's scripts, so that listeners added in their Start receive the first event.</summary>
        private protected const int ExecutionOrder = 10_000;

        /// <summary>What to generate.</summary>
        public RecipeAsset Recipe;

        /// <summary>A number or any text. Empty uses the recipe's own seed.</summary>
        [Tooltip("A number or any text. Empty uses the recipe's own seed.")]
        public string Seed = "";

        /// <summary>Whether to build when the game starts, unless a script already has.</summary>
        [Tooltip("Build when the game starts.")]
        public bool BuildOnStart = true;

        [SerializeField, HideInInspector]
        private Point origin;

        [NonSerialized]
        private bool wasPlaying, wasDestroyed;

        /// <summary>The layers that it paints.</summary>
        public abstract IReadOnlyList<TileLayer> TileLayers { get; }

        /// <summary>The cell whose top-left corner is at the Tilemaps' origin.</summary>
        public Point Origin { get => origin; private protected set => origin = value; }

        /// <summary>One for each layer, from a build until <see cref="Release"/>.</summary>
        private protected Painter[] Painters { get; private set; } = Array.Empty<Painter>();

        /// <summary>The Tilemap whose layout converts between cells and positions.</summary>
        private protected Tilemap FirstTilemap => Painters.Length > 0 ? Painters[0].Tilemap : TileLayers[0].Tilemap;

        /// <summary>Builds from the recipe and paints. If that throws, what was there stays.</summary>
        public abstract void Build();

        /// <summary>Frees what was generated, and empties the Tilemaps.</summary>
        public virtual void Clear()
        {
            Release();
            ClearTilemaps();
        }

        /// <summary>The centre of a cell, in the scene.</summary>
        public Vector3 PositionOf(Point point)
        {
            // GetCellCenterWorld follows the tile anchor, which a dual grid moves to a corner.
            Vector3Int cell = ToTilemapCell(point);
            var centre = new Vector3(cell.x + 0.5f, cell.y + 0.5f, 0);
            return FirstTilemap.LocalToWorld(FirstTilemap.CellToLocalInterpolated(centre));
        }

        /// <summary>The cell at a position in the scene.</summary>
        public Point PointAt(Vector3 position) => FromTilemapCell(FirstTilemap.WorldToCell(position));

        private protected virtual Vector3Int ToTilemapCell(Point point) => point.ToCell(Origin);

        private protected virtual Point FromTilemapCell(Vector3Int cell) => cell.ToPoint(Origin);

        private protected Generator CreateGenerator()
        {
            ReleaseStaleState();
            if (Recipe == null) throw new InvalidOperationException($"{name} has no recipe.");
            return Recipe.CreateGenerator(Seed);
        }

        private protected Painter[] CreatePainters()
        {
            ReleaseStaleState();
            if (TileLayers.Count == 0) throw new InvalidOperationException($"{name} has no layer to paint.");
            return TileLayers.Select(layer => new Painter(layer.Tilemap, layer.Tileset)).ToArray();
        }

        private protected void ReplacePainters(params Painter[] painters)
        {
            foreach (Painter painter in Painters) painter.Dispose();
            Painters = painters;
        }

        private protected void ClearTilemaps()
        {
            foreach (TileLayer layer in TileLayers.Where(layer => layer.Tilemap != null)) layer.Tilemap.ClearAllTiles();
        }

        /// <summary>Frees the native objects. It raises no event, and leaves the tiles.</summary>
        private protected virtual void Release() => ReplacePainters();

        /// <summary>Forgets a build from edit mode or from an earlier play session.</summary>
        protected void Awake() => ReleaseStaleState();

        /// <summary>Frees what was generated, and removes the listeners that scripts have added.</summary>
        protected virtual void OnDestroy() => wasDestroyed = true;

        // With domain and scene reload off, private fields survive entering and leaving Play mode.
        private void ReleaseStaleState()
        {
            if (wasDestroyed || wasPlaying != Application.isPlaying) Release();
            (wasPlaying, wasDestroyed) = (Application.isPlaying, false);
        }
    }
}
