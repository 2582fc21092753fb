using System;
using Hitspark;

/// <summary>A survivors game. It simulates at a fixed rate, and draws at the display's.</summary>
sealed class Arena : IDisposable
{
    const double StepSeconds = 1.0 / 64;

    readonly World world;
    readonly Camera camera = CreateCamera();
    double unsimulated;

    public Arena()
    {
        WorldDef def = WorldDef.Default;
        def.Ground = 0;
        world = new World(def);
        world.AddWeapon(DefineLightning(), new Vec3(0, 1, 0), interval: 0.25);
    }

    public Horde Horde { get; } = new Horde(120);

    /// <summary>Plays one displayed frame, and returns what to draw.</summary>
    public Frame Update(double seconds)
    {
        for (unsimulated += seconds; unsimulated >= StepSeconds; unsimulated -= StepSeconds) Step();
        return world.Draw(camera, alpha: unsimulated / StepSeconds);
    }

    public void Dispose()
    {
        world.Dispose();
        camera.Dispose();
    }

    // This is Unity's FixedUpdate, or Godot's _PhysicsProcess.
    void Step()
    {
        Horde.Walk((float)StepSeconds);
        Horde.DescribeTo(world);
        world.Step(StepSeconds);
        foreach (Hit hit in world.Hits()) Horde.Take(hit);
    }

    uint DefineLightning()
    {
        ParticlesDef sparks = ParticlesDef.Default;
        sparks.Color = new Gradient(new Color(1, 1, 0.6f, 1), new Color(1, 0.3f, 0, 0));
        sparks.Blend = Blend.Additive;

        ParticlesDef debris = ParticlesDef.Default;
        debris.Lifetime = new FloatRange(4, 6);
        debris.Radius = 0.05f;

        TrailDef trail = TrailDef.Default;
        trail.WidthOverLength = new Curve(1, 0.2f);
        trail.Jitter = 0.3f;

        FormatDef exclaimed = FormatDef.Default;
        exclaimed.Suffix = "!";

        ChainDef chain = ChainDef.Default;
        chain.Count = 8;
        chain.MaxRange = 6;
        chain.FirstRange = 12;
        chain.CriticalChance = 0.2;
        chain.HitParticles = world.DefineParticles(sparks);
        chain.KillParticles = world.DefineParticles(debris);
        chain.Trail = world.DefineTrail(trail);
        chain.Number = world.DefineNumber(NumberDef.Default);
        chain.CriticalNumber = world.DefineNumber(NumberDef.Default, exclaimed);
        return world.DefineChain(chain);
    }

    static Camera CreateCamera()
    {
        CameraDef def = CameraDef.Default;
        def.View = Library.LookAt(new Vec3(0, 20, -15), new Vec3(), new Vec3(0, 1, 0), Hand.Left);
        def.Projection = Library.Perspective(1, 16.0 / 9, 0.1, 100, def.Depth, Hand.Left);
        return new Camera(def);
    }
}
