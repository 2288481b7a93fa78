using System;
using System.Collections.Generic;
using UnityEngine.Tilemaps;

namespace Tilewright
{
    /// <summary>Performs the steps of a <see cref="ChunkView"/> on the Tilemaps of a world view.</summary>
    internal sealed class ChunkPainter
    {
        /// <summary>By <see cref="Chunk.Index"/>, at the positions where they are painted.</summary>
        private readonly Dictionary<int, Chunk> paintedChunks = new Dictionary<int, Chunk>();

        /// <summary>Erased, and to be painted after the last move, since old and new positions may overlap.</summary>
        private readonly Queue<Chunk> movedChunks = new Queue<Chunk>();
        private readonly World world;
        private readonly Painter[] painters;
        private readonly WorldLayer[] worldLayers;
        private bool hasErased;

        public ChunkPainter(World world, Painter[] painters, WorldLayer[] worldLayers) =>
            (this.world, this.painters, this.worldLayers) = (world, painters, worldLayers);

        public void Perform(ChunkStep step)
        {
            bool isMove = step.Action == StreamAction.Move, isUnload = step.Action == StreamAction.Unload;
            if (!isMove)
            {
                while (movedChunks.TryDequeue(out Chunk moved)) Paint(moved);
            }
            if (step.Action == StreamAction.Load) Paint(step.Chunk);
            if ((isMove || isUnload) && paintedChunks.Remove(step.Chunk.Index, out Chunk painted))
            {
                foreach (Painter painter in painters) Locate(painter, painted).Erase(painted.Rect);
                if (isMove) movedChunks.Enqueue(step.Chunk);
                hasErased = true;
            }
            if (step.Action == StreamAction.Load || isUnload && hasErased) UpdateColliders(step.Chunk.Rect.Area);
            if (step.Action == StreamAction.Idle && hasErased)
            {
                // A Tilemap's bounds never shrink by themselves.
                foreach (Painter painter in painters) painter.Tilemap.CompressBounds();
                hasErased = false;
            }
        }

        public void Repaint(Chunk part)
        {
            for (int index = 0; index < painters.Length; index++)
            {
                Locate(painters[index], part).Repaint(world, worldLayers[index], part.Rect);
            }
        }

        public void ForgetChunks()
        {
            paintedChunks.Clear();
            movedChunks.Clear();
            hasErased = false;
        }

        private static Painter Locate(Painter painter, Chunk chunk)
        {
            painter.Origin = new Point(chunk.Rect.X - chunk.Position.X, chunk.Rect.Y - chunk.Position.Y);
            return painter;
        }

        private void Paint(Chunk chunk)
        {
            paintedChunks[chunk.Index] = chunk;
            for (int index = 0; index < painters.Length; index++)
            {
                Locate(painters[index], chunk).Paint(world, worldLayers[index], chunk.Rect);
            }
        }

        private void UpdateColliders(int chunkArea)
        {
            foreach (Painter painter in painters)
            {
                if (!painter.Tilemap.TryGetComponent(out TilemapCollider2D collider)) continue;
                // Past this count Unity rebuilds the shapes of every chunk. It allows for a chunk, and as many edits.
                collider.maximumTileChangeCount = Math.Max(collider.maximumTileChangeCount, 2 * (uint)chunkArea);
                collider.ProcessTilemapChanges();
            }
        }
    }
}
