// examples/c/main.c, call for call.
using System;
using Hitspark;

static class Replay
{
    static Camera CreateCamera()
    {
        CameraDef def = CameraDef.Default;
        def.View = Library.LookAt(new Vec3(0, 20, 15), new Vec3(), new Vec3(0, 1, 0), Hand.Right);
        def.Projection = Library.Perspective(1, 16.0 / 9, 0.1, 100, def.Depth, Hand.Right);
        return new Camera(def);
    }

    static void Play(World world, Camera camera)
    {
        const int count = 24;
        var ids = new ulong[count];
        var positions = new Vec3[count];
        var health = new double[count];
        var armour = new double[count];
        for (int i = 0; i < count; ++i)
        {
            ids[i] = (ulong)i;
            positions[i] = new Vec3(i * 7 % 23 - 11, 1, i * 5 % 17 - 8);
            health[i] = 20;
            armour[i] = i % 3;
        }

        var frame = new Frame();
        for (int number = 0; number < 240; ++number)
        {
            for (int i = 0; i < count; ++i)
            {
                positions[i].X *= 255f / 256;
                positions[i].Z *= 255f / 256;
            }
            world.SetTargets(ids, positions, radius: 0.5f, health: health, armour: armour);
            world.Step(1.0 / 60);
            foreach (Hit hit in world.Hits())
            {
                health[hit.Target] -= hit.Damage;
                Console.WriteLine("{0:F9} s: hop {1} hits {2} for {3:F1}{4}",
                    hit.Time, hit.Hop, hit.Target, hit.Damage, hit.Killed ? " and kills" : "");
            }
            frame = world.Draw(camera, 1);
        }
        Console.WriteLine("last frame: {0} sprites, {1} trail vertices, {2} glyphs",
            frame.Sprites.Length, frame.TrailVertices.Length, frame.Glyphs.Length);
    }

    static void Main()
    {
        WorldDef def = WorldDef.Default;
        def.Seed = 7;
        def.Ground = 0;
        using (var world = new World(def))
        using (Camera camera = CreateCamera())
        {
            uint lightning = world.ParseDefinitions(Library.Presets())["lightning"];
            world.AddWeapon(lightning, new Vec3(0, 1, 0), 0.5);
            Play(world, camera);
        }
    }
}
