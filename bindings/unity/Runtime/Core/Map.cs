using System.Collections.Generic;
using System.Linq;

namespace Tilewright
{
    public partial class Map
    {
        private string[] tags;
        private Stage[] stages;

        /// <summary>All its cells.</summary>
        public CellRect Bounds => new CellRect(0, 0, Width, Height);

        /// <summary>The text of each <see cref="TaggedPoint.Tag"/>.</summary>
        public IReadOnlyList<string> Tags => tags ??= Enumerable.Range(0, CountTags()).Select(GetTag).ToArray();

        /// <summary>The steps of the build: none unless the "stages" setting was on.</summary>
        public IReadOnlyList<Stage> Stages => stages ??= Enumerable.Range(0, CountStages())
            .Select(index => new Stage(this, index, GetStageName(index), GetStageHelp(index))).ToArray();

        /// <summary>One cell, permanent or not. A position outside the map is an error.</summary>
        public Cell this[int x, int y] { get => GetCell(x, y); set => SetCell(x, y, value); }

        /// <summary>Whether a cell is wall, permanent or not. Everything outside the map is.</summary>
        public bool IsWall(int x, int y) =>
            !Bounds.Contains(new Point(x, y)) || this[x, y] is Cell.Wall or Cell.PermanentWall;

        /// <summary>The points with this tag or marker character.</summary>
        public TaggedPoint[] PointsTagged(string tag) => Points.Where(point => Tags[point.Tag] == tag).ToArray();
    }
}
