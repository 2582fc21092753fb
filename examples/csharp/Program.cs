// Plays half a minute of the arena without a window. docs/engines.md says how to build it.
using System;
using Hitspark;

static class Program
{
    static void Main(string[] arguments)
    {
        int framesPerSecond = arguments.Length > 0 ? int.Parse(arguments[0]) : 144;
        long sprites = 0, triangles = 0, glyphs = 0;
        using (var arena = new Arena())
        {
            for (int number = 0; number < 30 * framesPerSecond; ++number)
            {
                // An engine would upload these spans, and draw frame.Batches in order.
                Frame frame = arena.Update(1.0 / framesPerSecond);
                sprites += frame.Sprites.Length;
                triangles += frame.TrailIndices.Length / 3;
                glyphs += frame.Glyphs.Length;
            }
            Horde horde = arena.Horde;
            Console.WriteLine($"{horde.Kills} kills; armour absorbed {horde.Absorbed:F0} damage");
            Console.WriteLine($"drew {sprites} sprites, {triangles} triangles and {glyphs} glyphs");
        }
    }
}
