namespace Tilewright
{
    /// <summary>Arithmetic on a plane that wraps both ways, in any unit.</summary>
    public readonly partial struct Torus
    {
        /// <summary>A torus that is this far around.</summary>
        public Torus(double width, double height) => Size = new TorusVector(width, height);

        /// <summary>How far it is around.</summary>
        public TorusVector Size { get; }
    }
}
