using System;
using UnityEngine;
using static Mocks.MockGui;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    public enum MessageType { Warning, Error }

    public sealed class EditorGUI
    {
        public class IndentLevelScope : IDisposable
        {
            public void Dispose() { }
        }
    }

    public sealed class EditorGUILayout
    {
        public static void Space() { }

        public static void HelpBox(string message, MessageType type) => Message = message;

        public static void LabelField(GUIContent label, params GUILayoutOption[] options) { }

        public static bool Toggle(GUIContent label, bool value, params GUILayoutOption[] options) =>
            DrawControl(label.text, value);

        public static int DelayedIntField(GUIContent label, int value, params GUILayoutOption[] options) =>
            DrawControl(label.text, value);

        public static double DelayedDoubleField(GUIContent label, double value, params GUILayoutOption[] options) =>
            DrawControl(label.text, value);

        public static string DelayedTextField(GUIContent label, string text, params GUILayoutOption[] options) =>
            DrawControl(label.text, text);

        public static string TextArea(string text, params GUILayoutOption[] options) =>
            DrawControl("TextArea", text);

        public static Enum EnumPopup(GUIContent label, Enum selected, params GUILayoutOption[] options) =>
            DrawControl(label.text, selected);

        public static int Popup(
            string label, int selectedIndex, string[] displayedOptions, params GUILayoutOption[] options) =>
            Array.IndexOf(displayedOptions, DrawControl(label, displayedOptions[selectedIndex]));

        public static int Popup(
            GUIContent label, int selectedIndex, string[] displayedOptions, params GUILayoutOption[] options) =>
            Popup(label.text, selectedIndex, displayedOptions);

        public static int IntSlider(
            GUIContent label, int value, int leftValue, int rightValue, params GUILayoutOption[] options) =>
            Math.Clamp(DrawControl(label.text, value), leftValue, rightValue);

        public static float Slider(
            GUIContent label, float value, float leftValue, float rightValue, params GUILayoutOption[] options) =>
            Math.Clamp(DrawControl(label.text, value), leftValue, rightValue);

        public static Object ObjectField(
            string label, Object obj, Type objType, bool allowSceneObjects, params GUILayoutOption[] options) =>
            DrawControl(label, obj);
    }
}
