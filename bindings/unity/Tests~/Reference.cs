using System.Reflection;
using System.Runtime.InteropServices;
using System.Text;
using Tilewright;

/// <summary>The functions of reference.c.</summary>
internal static class Reference
{
    /// <summary>The seed of the variants, and the sheet, that it autotiles with.</summary>
    public const ulong Variants = 5;
    public static readonly Sheet Sheet = new Sheet(SheetOrder.Godot, Palette.Rock, Palette.Earth);

    public static void Open(string preset, string seed) =>
        Open(Encoding.UTF8.GetBytes(preset + '\0'), Encoding.UTF8.GetBytes(seed + '\0'));

    public static void Share(Generator generator, Tileset tileset, Map map = null, World world = null) =>
        Share(GetId(generator), GetId(tileset), GetId(map), GetId(world));

    public static int GetId(NativeObject owner) => owner == null
        ? 0
        : (int)typeof(NativeObject).GetField("id", BindingFlags.Instance | BindingFlags.NonPublic).GetValue(owner);

    [DllImport("reference", EntryPoint = "reference_seconds")]
    public static extern double Seconds();

    [DllImport("reference", EntryPoint = "reference_nothing")]
    public static extern void Nothing(int times);

    [DllImport("reference", EntryPoint = "reference_build")]
    public static extern void Build(int times);

    [DllImport("reference", EntryPoint = "reference_cells")]
    public static extern void Cells(ref byte cells, int count, int times = 1);

    [DllImport("reference", EntryPoint = "reference_tiles")]
    public static extern void Tiles(ref ushort tiles, int count, int times = 1);

    [DllImport("reference", EntryPoint = "reference_world")]
    public static extern void World(CellRect rect, ref WorldTile tiles, int count, int times = 1);

    [DllImport("reference", EntryPoint = "reference_world_tiles")]
    public static extern void WorldTiles(CellRect rect, ref ushort tiles, int count, int times = 1);

    [DllImport("reference", EntryPoint = "reference_path")]
    public static extern void Path(Point from, Point to, ref Point cells, int count, int times);

    [DllImport("reference", EntryPoint = "reference_layout")]
    public static extern void Layout(int times);

    [DllImport("reference", EntryPoint = "reference_scattered_tiles")]
    public static extern void ScatteredTiles(ref Point positions, int count, int times);

    [DllImport("reference", EntryPoint = "reference_edits")]
    public static extern void Edits(ref Point positions, int count, int times);

    [DllImport("reference", EntryPoint = "reference_save")]
    public static extern void Save(ref byte bytes, int count, int times);

    [DllImport("reference", EntryPoint = "reference_open")]
    private static extern void Open(byte[] preset, byte[] seed);

    [DllImport("reference", EntryPoint = "reference_share")]
    private static extern void Share(int generator, int tileset, int map, int world);
}
