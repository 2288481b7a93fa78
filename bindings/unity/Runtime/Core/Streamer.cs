namespace Tilewright
{
    public partial class Streamer
    {
        /// <summary>Takes the next step, which counts as done. False when there is nothing to do.</summary>
        public bool TryNext(out StreamStep step) => (step = TakeStep()).Action != StreamAction.Idle;
    }
}
