using System.Linq;
using Tilewright;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace TilewrightSamples
{
    /// <summary>Shows each level preset in turn, painted with a tile sheet. Put it on an orthographic camera.</summary>
    public sealed class LevelTour : MonoBehaviour
    {
        private const int TileSize = 16;
        private const int FloorTile = 60;

        private static readonly string[] Presets =
            { "cave", "isaac", "mines", "bsp", "blobs", "rooms_and_mazes", "roguebasin" };

        [Tooltip("Walls in Godot's 12 x 4 order, then a row of variants, then a row of floor.")]
        public Texture2D Sheet;

        public float SecondsPerLevel = 2;

        private Tilemap tilemap;
        private TilesetAsset tileset;
        private int levelIndex;
        private float remainingSeconds;

        private void Start()
        {
            var layer = new GameObject("Level");
            layer.transform.SetParent(new GameObject("Grid", typeof(Grid)).transform, false);
            tilemap = layer.AddComponent<Tilemap>();
            layer.AddComponent<TilemapRenderer>();

            // In a game, make a Tileset asset once and press Add sheet in its inspector instead.
            tileset = ScriptableObject.CreateInstance<TilesetAsset>();
            Tile[] tiles = TileSheet.Slice(Sheet, TileSize);
            tileset.AddSheet(Library.TerrainWall, SheetOrder.Godot, tiles);
            foreach (Tile floor in tiles.Skip(FloorTile).Take(4)) tileset.AddTile(Library.TerrainFloor, floor);
        }

        private void Update()
        {
            remainingSeconds -= Time.deltaTime;
            if (remainingSeconds > 0) return;
            remainingSeconds = SecondsPerLevel;

            using var generator = Generator.FromPreset(Presets[levelIndex % Presets.Length], seed: levelIndex++);
            using var map = generator.BuildDungeon();
            tilemap.ClearAllTiles();
            map.Paint(tilemap, tileset);

            TintCell(map.Start, Color.green);
            TintCell(map.Exit, Color.red);
            foreach (Link link in map.Links) TintCell(new Point(link.Door.X, link.Door.Y), Color.yellow);

            Camera levelCamera = GetComponent<Camera>();
            levelCamera.orthographicSize = Mathf.Max(map.Height, map.Width / levelCamera.aspect) / 2;
            transform.position = new Vector3(map.Width / 2f, -map.Height / 2f, -10);
        }

        private void TintCell(Point point, Color colour)
        {
            tilemap.SetTileFlags(point.ToCell(), TileFlags.None);
            tilemap.SetColor(point.ToCell(), colour);
        }
    }
}
