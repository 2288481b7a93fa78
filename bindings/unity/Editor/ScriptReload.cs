using Tilewright;
using UnityEditor;

namespace TilewrightEditor
{
    /// <summary>Cancels every job before a script reload, which would wait for the threads that await them.</summary>
    internal static class ScriptReload
    {
        [InitializeOnLoadMethod]
        private static void Register()
        {
            if (Library.FindLoadError() == null) AssemblyReloadEvents.beforeAssemblyReload += Library.StopJobs;
        }
    }
}
