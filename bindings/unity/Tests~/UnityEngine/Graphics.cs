using System;
using System.Collections.Generic;
using Mocks;

namespace UnityEngine
{
    public enum TextureFormat { RGBA32 }

    public enum FilterMode { Point }

    public enum TextureWrapMode { Clamp }

    public enum SpriteMeshType { FullRect }

    public enum ScaleMode { ScaleToFit }

    public enum EventType { Layout }

    public class Texture : Object
    {
        public virtual int width { get; set; }

        public virtual int height { get; set; }

        public FilterMode filterMode { get; set; }

        public TextureWrapMode wrapMode { get; set; }
    }

    public sealed class Texture2D : Texture
    {
        private byte[] pixels;

        public Texture2D(int width, int height, TextureFormat textureFormat, bool mipChain) =>
            (this.width, this.height) = (width, height);

        public void LoadRawTextureData(byte[] data) =>
            pixels = data.Length == width * height * 4 ? data : throw new ArgumentException("The size is wrong.");

        public byte[] GetRawTextureData() => pixels;

        public void Apply() { }
    }

    public sealed class Sprite : Object
    {
        private int physicsShapeCount;

        public Texture2D texture { get; private set; }

        public Rect rect { get; private set; }

        public float pixelsPerUnit { get; private set; }

        public static Sprite Create(
            Texture2D texture, Rect rect, Vector2 pivot, float pixelsPerUnit, uint extrude, SpriteMeshType meshType) =>
            new Sprite { texture = texture, rect = rect, pixelsPerUnit = pixelsPerUnit };

        public void OverridePhysicsShape(IList<Vector2[]> physicsShapes) => physicsShapeCount = physicsShapes.Count;

        public int GetPhysicsShapeCount() => physicsShapeCount;
    }

    public sealed class Event
    {
        public static Event current { get; set; } = new Event();

        public EventType type { get; set; }
    }

    public sealed class GUIStyle { }

    public sealed class GUILayoutOption { }

    public class GUIContent
    {
        public GUIContent(string text) => this.text = text;

        public GUIContent(string text, string tooltip) => (this.text, this.tooltip) = (text, tooltip);

        public string text { get; set; }

        public string tooltip { get; set; }
    }

    public class GUI
    {
        public static void DrawTexture(Rect position, Texture image, ScaleMode scaleMode) =>
            MockGui.Texture = image;
    }

    public class GUILayout
    {
        public static bool Button(string text, params GUILayoutOption[] options) => MockGui.DrawControl(text, false);
    }

    public class GUIUtility
    {
        public static string systemCopyBuffer { get; set; }
    }
}
