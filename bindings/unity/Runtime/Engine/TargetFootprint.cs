using System;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace Tilewright
{
    /// <summary>Finds the cells of a Tilemap that a target needs, for any orientation of either.</summary>
    internal static class TargetFootprint
    {
        /// <summary>The scene cell under a transform or, for a camera, the bounds of the cells that it sees.</summary>
        public static StreamTarget Measure(Transform target, Tilemap tilemap)
        {
            var footprint = new StreamTarget(tilemap.WorldToCell(target.position).ToPoint(), 0, 0);
            if (!target.TryGetComponent(out Camera camera)) return footprint;
            Vector3 GetCorner(int x, int y) => tilemap.CellToWorld(new Vector3Int(x, y, 0));
            var plane = new Plane(GetCorner(0, 0), GetCorner(64, 0), GetCorner(0, 64));
            Point Project(float x, float y)
            {
                Ray ray = camera.ViewportPointToRay(new Vector3(x, y, 0));
                plane.Raycast(ray, out float distance);
                // A ray that points above the horizon, or meets the plane past the far clip, sees no tile.
                bool isVisible = camera.orthographic || distance > 0 && distance <= camera.farClipPlane;
                return tilemap.WorldToCell(ray.GetPoint(isVisible ? distance : 0)).ToPoint();
            }

            // A perspective view may extend past the zoom limit, so it stays centred on the cell under the camera.
            if (camera.orthographic) footprint.Cell = Project(0.5f, 0.5f);
            for (int corner = 0; corner < 4; corner++)
            {
                Point cell = Project(corner % 2, corner / 2);
                footprint.RadiusX = Math.Max(footprint.RadiusX, Math.Abs(cell.X - footprint.Cell.X));
                footprint.RadiusY = Math.Max(footprint.RadiusY, Math.Abs(cell.Y - footprint.Cell.Y));
            }
            return footprint;
        }
    }
}
