using System;
using Tilewright;
using UnityEditor;

namespace TilewrightEditor
{
    /// <summary>An inspector that displays the error of its latest action, or of loading the native library.</summary>
    internal abstract class Inspector : Editor
    {
        /// <summary>Not serialized, since a script reload would turn null into "".</summary>
        [field: NonSerialized]
        protected string Error { get; set; }

        public sealed override void OnInspectorGUI()
        {
            string loadError = Library.FindLoadError();
            if (loadError == null) DrawControls();
            if ((loadError ?? Error) is string message) EditorGUILayout.HelpBox(message, MessageType.Error);
        }

        protected abstract void DrawControls();

        /// <summary>Runs an action, and keeps its error message if it is refused.</summary>
        protected bool TryRun(Action action)
        {
            try
            {
                action();
                return true;
            }
            catch (Exception exception)
                when (exception is TilewrightException or ArgumentException or InvalidOperationException)
            {
                Error = exception.Message;
                return false;
            }
        }
    }
}
