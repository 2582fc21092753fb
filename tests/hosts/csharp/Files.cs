// Plays the definitions file named, and prints the hash. files.lua prints the same.
using System;
using Hitspark;

static class Files
{
    static void Main(string[] paths)
    {
        WorldDef def = WorldDef.Default;
        def.Seed = 3;
        def.Ground = 0;
        var world = new World(def);
        var ids = world.LoadDefinitions(paths[0]);
        if (ids["연기"] != world.IdOf("연기")) throw new Exception("the ids differ");
        Vec3[] positions = { new Vec3(1, 1, 0), new Vec3(4, 2, 1), new Vec3(-3, 1, 2) };
        world.SetTargets(new ulong[] { 0, 1, 2 }, positions, health: new double[] { 60, 60, 600 });
        world.AddWeapon(ids["storm"], new Vec3(0, 1, 0), 0.25);
        for (int step = 0; step < 90; ++step) world.Step(1.0 / 60);
        Console.WriteLine(world.StateHash());

        world.SetName(ids["storm"], "폭풍");
        if (new World(def).ParseDefinitions(world.WriteDefinitions())["폭풍"] != ids["storm"])
            throw new Exception("the copy differs");
        try
        {
            world.LoadDefinitions(paths[1]);
        }
        catch (HitsparkException error) when (error.Status == Status.BadDefinitions)
        {
            Console.WriteLine(error.Message);
        }
    }
}
