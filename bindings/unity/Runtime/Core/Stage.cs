namespace Tilewright
{
    /// <summary>One step of a build.</summary>
    public sealed class Stage
    {
        private readonly Map map;
        private readonly int index;

        internal Stage(Map map, int index, string name, string help) =>
            (this.map, this.index, Name, Help) = (map, index, name, help);

        /// <summary>Its short name.</summary>
        public string Name { get; }

        /// <summary>One line on what it does.</summary>
        public string Help { get; }

        /// <summary>Creates a map of the cells as they were after this step.</summary>
        public Map ToMap() => map.CreateStageMap(index);
    }
}
