using System;
using System.Globalization;
using System.Threading;
using System.Threading.Tasks;

namespace Tilewright
{
    public partial class Generator
    {
        private const double MaxExactInteger = 1L << 53;

        private static readonly CultureInfo Invariant = CultureInfo.InvariantCulture;

        /// <summary>The seed. <c>Set("seed", text)</c> takes any text.</summary>
        public ulong Seed { get => ulong.Parse(Get("seed"), Invariant); set => Set("seed", value); }

        /// <summary>Creates a generator from a preset and a signed seed.</summary>
        public static Generator FromPreset(string preset, long seed) => FromPreset(preset, unchecked((ulong)seed));

        /// <summary>Creates a generator from a preset and a seed as a player types it: a number, or any text.</summary>
        public static Generator FromPreset(string preset, string seed) => FromPreset(preset).Set("seed", seed);

        /// <summary>Creates a generator from typed settings, such as a <see cref="CaveSettings"/>.</summary>
        public static Generator FromSettings(PresetSettings settings) =>
            FromJson(settings?.ToJson() ?? throw new ArgumentNullException(nameof(settings)));

        /// <summary>
        /// Changes a setting or the "seed", and returns this generator. A list is given as JSON, and a key such as
        /// "passes.0.steps" reaches into one.
        /// </summary>
        public Generator Set(string key, string value)
        {
            SetText(key, value);
            return this;
        }

        /// <summary>Changes a setting that is on or off.</summary>
        public Generator Set(string key, bool value) => Set(key, Json.Write(value));

        /// <summary>Changes a setting that is a number.</summary>
        public Generator Set(string key, long value) => Set(key, Json.Write(value));

        /// <summary>Changes a setting that is a number.</summary>
        public Generator Set(string key, ulong value) => Set(key, Json.Write(value));

        /// <summary>Changes a setting to the number as it is written, so that 0.45f is 0.45.</summary>
        public Generator Set(string key, float value) =>
            Set(key, value % 1 == 0 ? value : double.Parse(value.ToString("R", Invariant), Invariant));

        /// <summary>Changes a setting that is a number.</summary>
        public Generator Set(string key, double value)
        {
            if (value % 1 == 0 && Math.Abs(value) <= MaxExactInteger) return Set(key, (long)value);
            if (key != "seed") return Set(key, Json.Write(value));
            throw new ArgumentException("A floating-point seed must be whole and within 2^53.", nameof(value));
        }

        /// <summary>A copy of the recipe as typed settings.</summary>
        public PresetSettings ToSettings() => PresetSettings.ParseCompleteRecipe(ToJson());

        /// <summary>Builds the level in the background, with the settings as they are now.</summary>
        public async Task<Map> BuildDungeonAsync(CancellationToken cancellation = default)
        {
            using Job job = StartBuild();
            using CancellationTokenRegistration registration = cancellation.Register(job.Cancel);
            await Task.Run(() => Native.tw_job_wait(job.Raw), CancellationToken.None).ConfigureAwait(false);
            cancellation.ThrowIfCancellationRequested();
            return job.Poll() != JobState.Cancelled ? job.TakeMap() : throw new OperationCanceledException();
        }
    }
}
