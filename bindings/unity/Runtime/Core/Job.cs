namespace Tilewright
{
    public partial class Job
    {
        /// <summary>Whether it has yet to end.</summary>
        public bool IsRunning => Poll() == JobState.Running;
    }
}
