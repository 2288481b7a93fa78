using UnityEngine;

namespace Tilewright
{
    /// <summary>Ends the library's threads before a player unloads it.</summary>
    internal static class Shutdown
    {
        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.SubsystemRegistration)]
        private static void Register()
        {
            // Play mode may begin again with no domain reload.
            Application.quitting -= Library.StopJobs;
            if (Library.FindLoadError() == null) Application.quitting += Library.StopJobs;
        }
    }
}
