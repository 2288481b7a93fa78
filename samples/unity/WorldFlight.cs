using Tilewright;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace TilewrightSamples
{
    /// <summary>Moves across a small world, which wraps. Put it on an orthographic camera.</summary>
    public sealed class WorldFlight : MonoBehaviour
    {
        public string Seed = "7";

        [Tooltip("In tiles a second.")]
        public Vector3 Velocity = new Vector3(20, -6, 0);

        // GameObject > Tilewright > World sets up the same in the editor.
        private void Start()
        {
            WorldView view = new GameObject("World", typeof(Grid)).AddComponent<WorldView>();
            view.Recipe = RecipeAsset.FromSettings(new WorldSmallSettings { Seed = Seed });
            view.Targets.Add(transform);
            AddLayer(view, WorldLayer.Biome, StarterArt.Biomes());
            AddLayer(view, WorldLayer.Surface, StarterArt.Surfaces());
            view.Build();
        }

        private void Update() => transform.position += Velocity * Time.deltaTime;

        private static void AddLayer(WorldView view, WorldLayer source, TilesetAsset tileset)
        {
            var layer = new GameObject(source.ToString());
            layer.transform.SetParent(view.transform, false);
            Tilemap tilemap = layer.AddComponent<Tilemap>();
            layer.AddComponent<TilemapRenderer>().sortingOrder = view.Layers.Count;
            view.Layers.Add(new WorldTileLayer { Tilemap = tilemap, Tileset = tileset, WorldLayer = source });
        }
    }
}
