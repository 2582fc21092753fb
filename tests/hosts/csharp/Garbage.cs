// Prints the managed bytes that 600 frames allocate, and then those of one object, as a control.
using System;
using Hitspark;

static class Garbage
{
    static readonly Arena arena = new Arena();
    static readonly World world = new World(WorldDef.Default);
    static readonly Camera camera = new Camera(CameraDef.Default);
    static readonly SpatialIndex index = new SpatialIndex();
    static readonly Snapshot snapshot = new Snapshot();
    static readonly uint sparks = world.DefineParticles(ParticlesDef.Default);
    static readonly uint number = world.DefineNumber(NumberDef.Default);
    static readonly uint chain = world.DefineChain(ChainDef.Default);
    static readonly Vec3[] points = new Vec3[8], screen = new Vec3[8];
    static readonly int[] indices = new int[8], excluded = { 0 };
    static readonly Particle[] particles = new Particle[64];

    // A frame of the example game, and each further form that an argument or a result can take.
    static void PlayFrame()
    {
        foreach (Batch batch in arena.Update(1.0 / 60).Batches) indices[0] = (int)batch.Count;
        camera.Set(CameraDef.Default);
        camera.WorldToScreen(points, screen);
        index.Rebuild(points);
        index.Nearest(points, 1, indices, QueryDef.Default, excluded);
        world.SetTargets(1UL, new Vec3(1, 0, 0));
        world.Fire(chain, new Vec3(), ShotDef.Default);
        world.Emit(sparks, points, new Vec3(0, 1, 0), 2, new Vec3(1, 0, 0));
        world.ShowNumber(number, 5.0, new Vec3());
        world.Kick(new Vec3(), new Vec3(), 1, new Vec3(0, 1, 0), Library.None);
        world.Step(1.0 / 60);
        world.ReadParticles(sparks, particles);
        world.Snapshot(snapshot);
        world.Stats();
    }

    static long BytesAllocatedBy(Action action, int times)
    {
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int i = 0; i < times; ++i) action();
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }

    static void Main()
    {
        // The runtime allocates as it compiles each method for the first time.
        BytesAllocatedBy(PlayFrame, 600);
        Console.WriteLine(BytesAllocatedBy(PlayFrame, 600));
        Console.WriteLine(BytesAllocatedBy(() => GC.KeepAlive(new object()), 1));
    }
}
