using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.SceneManagement;
using UnityEngine.Tilemaps;

namespace Tilewright
{
    /// <summary>Moves the scene's objects after an origin shift, so that each stays on its world cell.</summary>
    internal sealed class SceneShifter
    {
        private readonly ChunkView chunkView;
        private readonly Tilemap[] tilemaps;

        public SceneShifter(ChunkView chunkView, Tilemap[] tilemaps) =>
            (this.chunkView, this.tilemaps) = (chunkView, tilemaps);

        public void MoveObjects(IEnumerable<Transform> targets)
        {
            // SceneManager does not list the scene of DontDestroyOnLoad, which may hold a target or the camera.
            IEnumerable<Transform> roots = Enumerable.Range(0, SceneManager.sceneCount)
                .Select(SceneManager.GetSceneAt).Where(scene => scene.isLoaded)
                .SelectMany(scene => scene.GetRootGameObjects()).Select(root => root.transform)
                .Concat(targets.Append<Component>(Camera.main).Where(it => it != null).Select(it => it.transform.root));
            foreach (Transform root in roots.Distinct()) MoveHierarchy(root, default);
            Physics2D.SyncTransforms();
        }

        public Vector3 ToSceneVector(Point displacement) =>
            tilemaps[0].CellToWorld(displacement.ToCell()) - tilemaps[0].CellToWorld(default(Point).ToCell());

        private void MoveHierarchy(Transform transform, Point parentDisplacement)
        {
            Point cell = TargetFootprint.Measure(transform, tilemaps[0]).Cell;
            bool holdsTilemap = tilemaps.Any(tilemap => tilemap.transform.IsChildOf(transform));
            Point displacement = holdsTilemap ? default : chunkView.GetDisplacement(cell.X, cell.Y);
            // With several targets, a child may move differently from its parent. A user interface moves as a whole.
            if (transform is not RectTransform)
            {
                foreach (Transform child in transform) MoveHierarchy(child, displacement);
            }
            if (displacement == parentDisplacement) return;
            transform.position += ToSceneVector(displacement) - ToSceneVector(parentDisplacement);
        }
    }
}
