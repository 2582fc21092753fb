// Plays an effect, and prints each sprite's colour and facing. effects.lua prints the same.
using System;
using Hitspark;

static class Effects
{
    static void Show(World world, string name)
    {
        foreach (Sprite sprite in world.Draw(new Camera(CameraDef.Default), 1).Sprites)
        {
            Rgba8 color = sprite.Color;
            name += $" {color.R},{color.G},{color.B},{color.A}" + (sprite.AxisU.X < 0 ? "<" : ">");
        }
        Console.WriteLine(name);
        world.Clear();
    }

    static void Main()
    {
        WorldDef def = WorldDef.Default;
        def.Gravity = new Vec3();
        var world = new World(def);
        Burst sparks = Burst.Default, smoke = Burst.Default;
        sparks.Particles = world.DefineParticles(ParticlesDef.Default);
        sparks.Count = 2;
        sparks.Speed = 6;
        smoke.Particles = world.DefineParticles(ParticlesDef.Default);
        uint impact = world.DefineEffect(new[] { sparks, smoke });

        var place = new Vec3(0, 0, 0.5f);
        world.Play(impact, place, tint: new Color(1, 0, 0, 1), mirror: true);
        Show(world, "one");
        Color[] tints = { new Color(0, 1, 0, 1), new Color(0, 0, 1, 0.2f) };
        world.Play(smoke.Particles, new[] { place, place }, tint: tints,
            mirror: new[] { false, true });
        Show(world, "each");
    }
}
