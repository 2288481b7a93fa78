using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using UnityEngine;
using UnityEngine.Events;

namespace Tilewright
{
    /// <summary>
    /// Keeps a world painted around some targets. The world's start is at the Tilemaps' origin, and moving on in any
    /// direction wraps around the world with no jump.
    /// </summary>
    [AddComponentMenu("Tilewright/World View"), DefaultExecutionOrder(ExecutionOrder)]
    public sealed class WorldView : RecipeBehaviour
    {
        /// <summary>The Tilemaps to paint.</summary>
        public List<WorldTileLayer> Layers = new List<WorldTileLayer>();

        /// <summary>What to paint around. With none, it is the main camera.</summary>
        [Tooltip("What to paint around. With none, it is the main camera.")]
        public List<Transform> Targets = new List<Transform>();

        /// <summary>The cells to paint on each side of a target, beyond what it sees if it is a camera.</summary>
        [Tooltip("The cells to paint on each side of a target, beyond what it sees if it is a camera."), Range(0, 256)]
        public int Reach = 24;

        /// <summary>The side of the squares that are painted at once.</summary>
        [Tooltip("The side of the squares that are painted at once."), Range(8, 128)]
        public int ChunkSize = 32;

        /// <summary>No further chunk is begun in a frame that has spent this long on them.</summary>
        [Tooltip("No further chunk is begun in a frame that has spent this long on them."), Range(0, 16)]
        public float BudgetMs = 2;

        /// <summary>The cells from the origin at which a target makes the scene shift back. 0 never shifts.</summary>
        [Tooltip("The cells from the origin at which a target makes the scene shift back. 0 never shifts."), Min(0)]
        public int ShiftDistance;

        /// <summary>Raised when a world has been opened, before it is painted: the time to load its edits.</summary>
        public UnityEvent<World> Opened = new UnityEvent<World>();

        /// <summary>Raised when a chunk has been painted: the time to spawn its objects.</summary>
        public UnityEvent<CellRect> ChunkLoaded = new UnityEvent<CellRect>();

        /// <summary>Raised when a chunk has been erased.</summary>
        public UnityEvent<CellRect> ChunkUnloaded = new UnityEvent<CellRect>();

        /// <summary>Raised when the scene's objects have been shifted, with the first target's displacement.</summary>
        public UnityEvent<Vector3> OriginShifted = new UnityEvent<Vector3>();

        /// <summary>The saves of edited worlds that another has replaced.</summary>
        private readonly List<byte[]> retainedSaves = new List<byte[]>();
        private readonly Stopwatch frameTimer = new Stopwatch();
        private StreamTarget[] streamTargets = Array.Empty<StreamTarget>();
        private ChunkView chunkView;
        private ChunkPainter chunkPainter;

        /// <summary>The generator of <see cref="World"/>, or null if this view does not own that world.</summary>
        private Generator worldGenerator;
        private int editCountAfterOpening;

        /// <summary>The open world, or null. One that it built is disposed when the next replaces it.</summary>
        public World World { get; private set; }

        /// <inheritdoc/>
        public override IReadOnlyList<TileLayer> TileLayers => Layers;

        private bool OwnsEditedWorld =>
            worldGenerator != null && !World.IsDisposed && (World.EditCount > 0 || editCountAfterOpening > 0);

        /// <summary>
        /// Opens the recipe's world, and paints all that the targets need. Each world keeps its edits until
        /// <see cref="Clear"/>.
        /// </summary>
        public override void Build()
        {
            Generator generator = CreateGenerator();
            bool isSameWorld = worldGenerator != null && generator.IsSameWorld(worldGenerator);
            Attach(isSameWorld && OwnsEditedWorld ? World : generator.OpenWorld(), generator, keepsOrigin: isSameWorld);
        }

        /// <summary>Paints a world from elsewhere, which several views may share. It stays yours to dispose.</summary>
        public void Show(World world)
        {
            if (world == null) throw new ArgumentNullException(nameof(world));
            if (world.IsDisposed) throw new ObjectDisposedException(nameof(World));
            Attach(world, world == World ? worldGenerator : null, keepsOrigin: world == World);
        }

        /// <summary>Frees the world, discards the edits of each world it built, and empties the Tilemaps.</summary>
        public override void Clear()
        {
            UnloadAllChunks();
            base.Clear();
        }

        /// <summary>Paints all that the targets need, however long that takes. Call it after a teleport.</summary>
        public void Flush() => StreamChunks(double.PositiveInfinity);

        /// <summary>Replaces the surface at a point, and paints the tiles around it again.</summary>
        public void SetTile(Point point, WorldTile tile)
        {
            if (World == null) throw new InvalidOperationException($"{name} has not opened a world.");
            World.SetTile(point.X, point.Y, tile);
            Repaint(new CellRect(point.X, point.Y, 1, 1));
        }

        /// <summary>Paints the tiles that depend on some edited cells, in every loaded period of the world.</summary>
        public void Repaint(CellRect changed)
        {
            if (chunkView == null) return;
            foreach (Chunk part in chunkView.ListAffected(changed)) chunkPainter.Repaint(part);
        }

        /// <inheritdoc/>
        protected override void OnDestroy()
        {
            base.OnDestroy();
            Opened.RemoveAllListeners();
            ChunkLoaded.RemoveAllListeners();
            ChunkUnloaded.RemoveAllListeners();
            OriginShifted.RemoveAllListeners();
            // Another script's OnDestroy may still save the edits, so the garbage collector frees an edited world.
            if (!OwnsEditedWorld) Release();
        }

        private protected override Vector3Int ToTilemapCell(Point point) => chunkView != null && ShiftDistance > 0
            ? chunkView.GetSceneCell(point.X, point.Y).ToCell()
            : base.ToTilemapCell(point);

        private protected override Point FromTilemapCell(Vector3Int cell) =>
            chunkView?.GetWorldCell(cell.x, NorthUp.Row(cell.y)) ?? base.FromTilemapCell(cell);

        private protected override void Release()
        {
            base.Release();
            chunkView?.Dispose();
            if (worldGenerator != null) World.Dispose();
            (World, worldGenerator, chunkView, chunkPainter) = (null, null, null, null);
            retainedSaves.Clear();
        }

        private void Start()
        {
            if (BuildOnStart && World == null) Build();
        }

        private void LateUpdate() => StreamChunks(BudgetMs);

        /// <summary>Displays a world. With its <paramref name="generator"/>, the view owns it.</summary>
        private void Attach(World world, Generator generator, bool keepsOrigin)
        {
            // Refuses a ChunkSize that is out of range, before anything has changed.
            new Streamer(ChunkSize, margin: 0).Dispose();
            Point start = world.Start;
            Painter[] painters = CreatePainters();
            UnloadAllChunks();
            bool isNewWorld = world != World;
            if (isNewWorld && OwnsEditedWorld) retainedSaves.Add(World.SaveEdits());
            if (isNewWorld && worldGenerator != null) World.Dispose();
            chunkView ??= new ChunkView(world, start.X, start.Y);
            chunkView.SetWorld(world);
            if (!keepsOrigin) chunkView.ResetOrigin(start.X, start.Y);
            (World, worldGenerator) = (world, generator);
            Origin = chunkView.GetWorldCell(0, 0);
            ClearTilemaps();
            ReplacePainters(painters);
            chunkPainter = new ChunkPainter(world, painters, Layers.Select(layer => layer.WorldLayer).ToArray());
            if (isNewWorld) RaiseOpened(world);
            Flush();
        }

        private void RaiseOpened(World world)
        {
            byte[] save = worldGenerator == null ? null : retainedSaves.Find(IsSaveOfCurrentWorld);
            editCountAfterOpening = 0;
            try
            {
                Opened.Invoke(world);
            }
            finally
            {
                // The retained edits are newer than a save that a listener has just loaded.
                if (World == world && retainedSaves.Remove(save)) world.LoadEdits(save);
                if (World == world) editCountAfterOpening = world.EditCount;
            }
        }

        private bool IsSaveOfCurrentWorld(byte[] save)
        {
            using Generator generator = Generator.FromSave(save);
            return generator.IsSameWorld(worldGenerator);
        }

        private void UnloadAllChunks()
        {
            // The caller clears the Tilemaps, which is faster than erasing each chunk.
            chunkPainter?.ForgetChunks();
            chunkView?.UnloadAll();
            PerformSteps(double.PositiveInfinity);
        }

        private void StreamChunks(double budgetMs)
        {
            if (World != null && World.IsDisposed) Clear();
            if (World == null) return;
            frameTimer.Restart();
            // A shift in edit mode would move the user's objects, with no undo.
            int shiftDistance = Application.isPlaying ? ShiftDistance : 0, reach = Math.Max(Reach, 0);
            var settings = new ChunkViewSettings(ChunkSize, reach, Library.DefaultMaxRadius, shiftDistance, false);
            SceneShift shift = chunkView.Update(settings, CollectTargets());
            if (shift.IsShifted)
            {
                Origin = chunkView.GetWorldCell(0, 0);
                var shifter = new SceneShifter(chunkView, Painters.Select(painter => painter.Tilemap).ToArray());
                shifter.MoveObjects(Targets);
                OriginShifted.Invoke(shifter.ToSceneVector(shift.Displacement));
            }
            PerformSteps(budgetMs);
        }

        private void PerformSteps(double budgetMs)
        {
            // A listener may clear this component.
            while (chunkView != null)
            {
                ChunkStep step = chunkView.TakeStep(frameTimer.Elapsed.TotalMilliseconds, budgetMs);
                chunkPainter.Perform(step);
                if (step.Action == StreamAction.Load) ChunkLoaded.Invoke(step.Chunk.Rect);
                else if (step.Action == StreamAction.Unload) ChunkUnloaded.Invoke(step.Chunk.Rect);
                else if (step.Action != StreamAction.Move) return;
            }
        }

        private ReadOnlySpan<StreamTarget> CollectTargets()
        {
            if (streamTargets.Length <= Targets.Count) streamTargets = new StreamTarget[Targets.Count + 1];
            int count = 0;
            foreach (Transform target in Targets)
            {
                if (target != null) streamTargets[count++] = TargetFootprint.Measure(target, FirstTilemap);
            }
            if (count > 0) return streamTargets.AsSpan(0, count);
            Transform fallback = Camera.main != null ? Camera.main.transform : transform;
            streamTargets[0] = TargetFootprint.Measure(fallback, FirstTilemap);
            return streamTargets.AsSpan(0, 1);
        }
    }
}
