using Tilewright;
using UnityEngine;

namespace TilewrightEditor
{
    /// <summary>An image of a recipe. Levels are built in the background, since one may take seconds.</summary>
    internal sealed class RecipePreview
    {
        private const int WorldTextureSize = 256;
        private const int MaxCellCount = 2048 * 2048;

        private static readonly Color32 Floor = new Color32(222, 205, 170, 255), Wall = new Color32(48, 44, 56, 255);

        private Job job;

        public Texture2D Texture { get; private set; }

        public bool IsBuilding => job != null;

        public void Start(PresetSettings settings)
        {
            using Generator generator = Generator.FromSettings(settings);
            Job newJob = generator.IsWorld ? null : generator.StartBuild();
            job?.Dispose();
            job = newJob;
            if (job != null) return;
            using World world = generator.OpenWorld();
            int longestSide = Mathf.Max(world.Width, world.Height);
            int ToPixels(int tiles) => Mathf.Max(1, WorldTextureSize * tiles / longestSide);
            ReplaceTexture(world.ToTexture(world.Bounds, ToPixels(world.Width), ToPixels(world.Height)));
        }

        /// <summary>Draws a level whose build has ended, or throws its error.</summary>
        public void Poll()
        {
            if (job == null || job.IsRunning) return;
            using Job finishedJob = job;
            job = null;
            ReplaceTexture(null);
            if (finishedJob.Poll() == JobState.Cancelled) return;
            using Map map = finishedJob.TakeMap();
            if (map.Bounds.Area <= MaxCellCount) ReplaceTexture(map.ToTexture(Floor, Wall));
        }

        public void Clear()
        {
            job?.Dispose();
            job = null;
            ReplaceTexture(null);
        }

        private void ReplaceTexture(Texture2D texture)
        {
            if (Texture != null) Object.DestroyImmediate(Texture);
            Texture = texture;
        }
    }
}
