using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Events;
using UnityEngine.Tilemaps;

namespace Tilewright
{
    /// <summary>Builds a cave or a dungeon, and paints it to the right of and below its Tilemaps' origin.</summary>
    [AddComponentMenu("Tilewright/Level Builder"), DefaultExecutionOrder(ExecutionOrder)]
    public sealed class LevelBuilder : RecipeBehaviour
    {
        /// <summary>The Tilemaps to paint.</summary>
        public List<TileLayer> Layers = new List<TileLayer>();

        /// <summary>Treats the outside as wall, so that the level has no transition tiles around it.</summary>
        [Tooltip("Treats the outside as wall, so that the level has no transition tiles around it.")]
        public bool SolidOutside = true;

        /// <summary>Raised when a new map has been painted: the time to place the player and the loot.</summary>
        public UnityEvent<Map> Built = new UnityEvent<Map>();

        private Job job;

        /// <summary>The painted map, or null. It is disposed when the next one replaces it.</summary>
        public Map Map { get; private set; }

        /// <summary>Whether <see cref="BuildInBackground"/> has yet to paint.</summary>
        public bool IsBuilding => job != null;

        /// <inheritdoc/>
        public override IReadOnlyList<TileLayer> TileLayers => Layers;

        private Map BuiltMap => Map ?? throw new InvalidOperationException($"{name} has not built a map.");

        /// <inheritdoc/>
        public override void Build()
        {
            using Generator generator = CreateGenerator();
            Show(generator.BuildDungeon());
        }

        /// <summary>
        /// Builds on another thread, and paints in the first frame after that. The old map stays until then.
        /// </summary>
        public void BuildInBackground()
        {
            using Generator generator = CreateGenerator();
            job?.Dispose();
            job = generator.StartBuild();
        }

        /// <summary>Paints a map from elsewhere, and takes ownership of it.</summary>
        public void Show(Map map)
        {
            if (map == null) throw new ArgumentNullException(nameof(map));
            Painter[] painters = CreatePainters();
            // Showing the same map again must not dispose it.
            if (map == Map) Map = null;
            Clear();
            ReplacePainters(painters);
            Map = map;
            if (map.Edge != Edge.Wrap) map.Edge = SolidOutside ? Edge.Wall : Edge.Floor;
            foreach (Painter painter in Painters)
            {
                painter.Paint(map);
                // Unity would update the shapes in LateUpdate, after the listeners' physics queries.
                if (painter.Tilemap.TryGetComponent(out TilemapCollider2D collider)) collider.ProcessTilemapChanges();
            }
            Built.Invoke(map);
        }

        /// <summary>Changes one cell, permanent or not, and paints the tiles around it again.</summary>
        public void SetCell(Point point, Cell cell) => Fill(new CellRect(point.X, point.Y, 1, 1), cell);

        /// <summary>As <see cref="SetCell"/>, for a rectangle, such as a door to close or open.</summary>
        public void Fill(CellRect rect, Cell cell)
        {
            BuiltMap.Fill(rect, cell);
            Repaint(rect);
        }

        /// <summary>Turns a wall into floor, unless it is permanent, and paints around it. True if it dug.</summary>
        public bool Dig(Point point)
        {
            bool dug = BuiltMap.Dig(point.X, point.Y);
            if (dug) Repaint(new CellRect(point.X, point.Y, 1, 1));
            return dug;
        }

        /// <summary>Paints the tiles that depend on some cells, after you have changed them on the map.</summary>
        public void Repaint(CellRect changed)
        {
            foreach (Painter painter in Painters) painter.Repaint(Map, changed);
        }

        /// <inheritdoc/>
        protected override void OnDestroy()
        {
            base.OnDestroy();
            Built.RemoveAllListeners();
            Release();
        }

        private protected override void Release()
        {
            base.Release();
            job?.Dispose();
            Map?.Dispose();
            (job, Map) = (null, null);
        }

        private void Start()
        {
            if (BuildOnStart && Map == null && !IsBuilding) Build();
        }

        private void Update()
        {
            if (job == null || job.IsRunning) return;
            using Job finishedJob = job;
            job = null;
            if (finishedJob.Poll() != JobState.Cancelled) Show(finishedJob.TakeMap());
        }
    }
}
