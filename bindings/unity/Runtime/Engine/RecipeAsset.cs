using UnityEngine;

namespace Tilewright
{
    /// <summary>A recipe in a project. It holds the same JSON that the command and the other engines read.</summary>
    [CreateAssetMenu(menuName = "Tilewright/Recipe", fileName = "Recipe")]
    public sealed class RecipeAsset : ScriptableObject
    {
        [SerializeField]
        private string json = new CaveSettings().ToJson();

        /// <summary>The complete recipe.</summary>
        public string Json => json;

        /// <summary>Creates an asset in memory.</summary>
        public static RecipeAsset FromSettings(PresetSettings settings)
        {
            RecipeAsset asset = CreateInstance<RecipeAsset>();
            asset.SetSettings(settings);
            return asset;
        }

        /// <summary>A copy of the recipe as typed settings.</summary>
        public PresetSettings ToSettings() => PresetSettings.FromJson(json);

        /// <summary>Replaces the recipe. If the settings are not valid, it throws and stays as it was.</summary>
        public void SetSettings(PresetSettings settings)
        {
            Generator.FromSettings(settings).Dispose();
            json = settings.ToJson();
        }

        /// <summary>Creates a generator, with the recipe's own seed unless you give another.</summary>
        public Generator CreateGenerator(string seed = null)
        {
            Generator generator = Generator.FromJson(json);
            return string.IsNullOrWhiteSpace(seed) ? generator : generator.Set("seed", seed);
        }
    }
}
