using System;
using System.Collections.Generic;

namespace Tilewright
{
    /// <summary>The help and the range of a setting, for editors.</summary>
    [AttributeUsage(AttributeTargets.Field)]
    public sealed class SettingAttribute : Attribute
    {
        internal SettingAttribute(string help, double minimum = 0, double maximum = 0) =>
            (Help, Minimum, Maximum) = (help, minimum, maximum);

        /// <summary>One line on what it does.</summary>
        public string Help { get; }

        /// <summary>The minimum of a number.</summary>
        public double Minimum { get; }

        /// <summary>The maximum of a number.</summary>
        public double Maximum { get; }
    }

    /// <summary>Some settings, as public fields that Unity can serialize.</summary>
    [Serializable]
    public abstract class SettingGroup
    {
        /// <summary>Adds its fields to <paramref name="values"/>, and returns that.</summary>
        internal abstract Dictionary<string, object> Save(Dictionary<string, object> values);

        /// <summary>Sets its fields from parsed JSON, and returns this group.</summary>
        internal abstract SettingGroup Load(Dictionary<string, object> values);
    }

    /// <summary>A recipe as typed fields. Each preset has a subclass, whose fields start at its defaults.</summary>
    [Serializable]
    public abstract partial class PresetSettings : SettingGroup
    {
        /// <summary>A 64-bit integer, or any other text, which is hashed.</summary>
        [Setting("A 64-bit integer, or any other text, which is hashed.")]
        public string Seed = "0";

        /// <summary>The preset's name.</summary>
        public abstract string Preset { get; }

        /// <summary>Reads a recipe, and checks it.</summary>
        public static PresetSettings FromJson(string json)
        {
            using Generator generator = Generator.FromJson(json);
            PresetSettings settings = generator.ToSettings();
            // The library keeps only the hash of a seed such as "dragon".
            object seed = ((Dictionary<string, object>)Json.Read(json)).GetValueOrDefault("seed");
            settings.Seed = seed as string ?? settings.Seed;
            return settings;
        }

        /// <summary>The complete recipe. <see cref="Generator.FromSettings"/> checks it.</summary>
        public string ToJson() => Json.Write(
            Save(new Dictionary<string, object> { ["format"] = Format, ["preset"] = Preset, ["seed"] = Seed }));

        internal static PresetSettings ParseCompleteRecipe(string json)
        {
            var values = (Dictionary<string, object>)Json.Read(json);
            PresetSettings settings = Array.Find(All(), each => each.Preset.Equals(values["preset"]));
            settings.Seed = (string)values["seed"];
            return (PresetSettings)settings.Load(values);
        }
    }
}
