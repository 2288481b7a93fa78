using System.Collections.Generic;
using UnityEngine;

namespace Mocks
{
    /// <summary>The input to an inspector, and what it last displayed.</summary>
    public static class MockGui
    {
        /// <summary>The new value for the first control that has each label.</summary>
        public static Dictionary<string, object> Input { get; } = new Dictionary<string, object>();

        /// <summary>The label and value of each control that has been drawn.</summary>
        public static List<(string Label, object Value)> Controls { get; } = new List<(string, object)>();

        public static string Message { get; set; }

        public static Texture Texture { get; set; }

        public static T DrawControl<T>(string label, T value)
        {
            Controls.Add((label, value));
            return Input.Remove(label, out object input) ? (T)input : value;
        }
    }
}
