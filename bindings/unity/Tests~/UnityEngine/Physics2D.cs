using System;

namespace UnityEngine
{
    public enum RigidbodyType2D { Dynamic, Kinematic, Static }

    public sealed class Rigidbody2D : Component
    {
        public RigidbodyType2D bodyType { get; set; }
    }

    public class Collider2D : Behaviour
    {
#if UNITY_2023_1_OR_NEWER
        public enum CompositeOperation { None, Merge }

        public CompositeOperation compositeOperation { get; set; }

        internal bool IsMerged => compositeOperation == CompositeOperation.Merge;
#else
        public bool usedByComposite { get; set; }

        internal bool IsMerged => usedByComposite;
#endif
    }

    public sealed class CompositeCollider2D : Collider2D { }

    public class Physics2D
    {
        public static void SyncTransforms() { }
    }
}

namespace UnityEngine.Tilemaps
{
    public sealed class TilemapCollider2D : Collider2D
    {
        public uint maximumTileChangeCount { get; set; } = 1000;

        public bool hasTilemapChanges => PendingChangeCount > 0;

        internal int PendingChangeCount { get; set; }

        internal int FullRebuildCount { get; private set; }

        public void ProcessTilemapChanges()
        {
            FullRebuildCount += Convert.ToInt32(PendingChangeCount > maximumTileChangeCount);
            PendingChangeCount = 0;
        }
    }
}
