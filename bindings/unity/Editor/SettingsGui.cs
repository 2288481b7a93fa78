using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using UnityEditor;
using UnityEngine;
using Field = System.Collections.Generic.Dictionary<string, object>;

namespace TilewrightEditor
{
    /// <summary>Controls for the field tree of <see cref="Tilewright.Library.DescribeFields"/>.</summary>
    internal static class SettingsGui
    {
        /// <summary>A slider over a wider range would be too coarse.</summary>
        private const int MaxSliderRange = 1024;

        /// <summary>Draws the fields, and calls <paramref name="setValue"/> with a changed one's dotted key.</summary>
        public static void DrawFields(IEnumerable<object> fields, Action<string, object> setValue)
        {
            foreach (Field field in fields)
            {
                string title = CultureInfo.InvariantCulture.TextInfo.ToTitleCase((string)field["name"]);
                var label = new GUIContent(title.Replace('_', ' '), (string)field["help"]);
                object value = field["value"];
                bool isOptional = field.TryGetValue("enabled_value", out object enabledValue), isSet = value != null;
                if (isOptional && EditorGUILayout.Toggle(label, isSet) != isSet) value = isSet ? null : enabledValue;
                else if (isSet) value = DrawValue(isOptional ? new GUIContent(" ") : label, field, setValue);
                if (!Equals(value, field["value"])) setValue((string)field["key"], value);
            }
        }

        private static object DrawValue(GUIContent label, Field field, Action<string, object> setValue)
        {
            object value = field["value"];
            string[] choices = GetList(field, "choices").Select(choice => (string)((Field)choice)["name"]).ToArray();
            return field["kind"] switch
            {
                "boolean" => EditorGUILayout.Toggle(label, (bool)value),
                "integer" or "number" => DrawNumber(label, field, (double)value),
                "text" => EditorGUILayout.DelayedTextField(label, (string)value),
                "choice" => choices[EditorGUILayout.Popup(label, Array.IndexOf(choices, value), choices)],
                _ => DrawContainer(label, field, choices, setValue),
            };
        }

        private static double DrawNumber(GUIContent label, Field field, double value)
        {
            double minimum = field.GetValueOrDefault("minimum") as double? ?? double.MinValue;
            double maximum = field.GetValueOrDefault("maximum") as double? ?? double.MaxValue;
            bool hasSlider = maximum - minimum <= MaxSliderRange;
            if (field["kind"] is "integer" && minimum >= int.MinValue && maximum <= int.MaxValue)
            {
                return hasSlider
                    ? EditorGUILayout.IntSlider(label, (int)value, (int)minimum, (int)maximum)
                    : EditorGUILayout.DelayedIntField(label, (int)value);
            }
            if (!hasSlider) return EditorGUILayout.DelayedDoubleField(label, value);
            float sliderValue = EditorGUILayout.Slider(label, (float)value, (float)minimum, (float)maximum);
            // By way of decimal, 0.45f becomes 0.45.
            return sliderValue == (float)value ? value : (double)(decimal)sliderValue;
        }

        /// <summary>Draws an object or a list. Returns its own value unless items were added or removed.</summary>
        private static object DrawContainer(
            GUIContent label, Field field, string[] choices, Action<string, object> setValue)
        {
            EditorGUILayout.LabelField(label);
            using var indent = new EditorGUI.IndentLevelScope();
            List<object> children = GetList(field, "children"), items = GetList(field, "value").ToList();
            if (field["kind"] is "object") DrawFields(children, setValue);
            if (field["kind"] is "text_list")
            {
                string text = string.Join("\n", items), newText = EditorGUILayout.TextArea(text).Replace("\r", "");
                if (newText != text) items = newText.Split('\n').Where(_ => newText != "").ToList<object>();
            }
            foreach (string choice in choices)
            {
                bool isSelected = items.Contains(choice);
                if (EditorGUILayout.Toggle(new GUIContent(choice), isSelected) == isSelected) continue;
                if (!items.Remove(choice)) items.Add(choice);
            }
            for (int index = 0; field["kind"] is "list" && index < children.Count; index++)
            {
                DrawFields(children.GetRange(index, 1), setValue);
                if (GUILayout.Button($"Remove {index} from {label.text}")) items.RemoveAt(index);
            }
            if (field["kind"] is "list" && GUILayout.Button($"Add to {label.text}")) items.Add(field["new_item"]);
            return items.SequenceEqual(GetList(field, "value")) ? field["value"] : items;
        }

        private static List<object> GetList(Field field, string name) =>
            field.GetValueOrDefault(name) as List<object> ?? new List<object>();
    }
}
