// Each form that an argument or a result can take, and each mistake that the binding must catch.
using System;
using System.Runtime.InteropServices;
using System.Text;
using Hitspark;

static class Calls
{
    static readonly Vec3[] line = { new Vec3(1, 0, 0), new Vec3(2, 0, 0), new Vec3(4, 0, 0) };

    static void Equal(object actual, object expected)
    {
        if ($"{actual}" != $"{expected}") throw new Exception($"got {actual}, not {expected}");
    }

    static T Throws<T>(string words, Action action) where T : Exception
    {
        try { action(); }
        catch (T error) when (error.Message.Contains(words)) { return error; }
        throw new Exception($"nothing threw: {words}");
    }

    static void TextAndArraysInStructs()
    {
        FormatDef format = FormatDef.Default;
        Equal(format.Units[1].Name, "M");
        format.Abbreviate = true;
        format.Units = new[] { new Unit(4, "만"), new Unit(8, "억") };
        Equal(Library.FormatNumber(25000, format), "2.5만");
        Equal(Library.FormatNumber(25000), "25000");
        Throws<ArgumentException>("longer than 7 bytes", () => format.Separator = "12345678");

        var curve = new Curve(1, 2, 3);
        curve.Keys[2] = 5;
        Equal($"{curve.Count} {curve.Keys[1]} {curve.Keys[2]}", "3 2 5");
        Throws<IndexOutOfRangeException>("", () => curve.Keys[8] = 0);
        Equal(Library.BuiltinFontImage(out uint width, out uint height).Length, width * height);
    }

    static void Cameras(Camera camera)
    {
        var screen = new Vec3[3];
        var visibility = new Visibility[3];
        camera.WorldToScreen(line, screen, visibility);
        Equal($"{screen[0].X} {visibility[0]} {visibility[2]}", "1920 OnScreen OffScreen");
        var found = new Flag[1];
        var ahead = new Vec3(0, 0, 1);
        camera.ScreenToPlane(new Vec2(960, 540), ahead, ahead, screen, found);
        Equal($"{found[0]} {screen[0].Z}", "True 1");
        Throws<ArgumentException>("screen has room for 2 items, not 3",
            () => camera.WorldToScreen(line, new Vec3[2]));
    }

    static void Flipbooks()
    {
        GridDef def = GridDef.Default;
        def.Columns = 2;
        using (Flipbook book = Flipbook.Grid(def, new[] { 1.0, 3.0 }))
        {
            Equal($"{book.Duration()} {book.Cells().Length}", "4 2");
            var frames = new uint[2];
            book.FrameAt(new[] { 0.5, 3.5 }, frames);
            var uv = new Vec2[2];
            book.Uv(frames, new Vec2(1, 1), uv);
            Equal($"{uv[0].X} {uv[1].X}", "0.5 1");
        }
        var error = Throws<HitsparkException>("", () => Atlas.Parse(Encoding.UTF8.GetBytes("{")));
        Equal(error.Status, Status.BadAtlas);

        const string page = @"{'image': '#.png', 'size': {'w': 8, 'h': 8}, 'frames': [
            {'filename': '#_1', 'frame': {'x': 0, 'y': 0, 'w': 8, 'h': 8}}]}";
        string text = $"{{'textures': [{page.Replace('#', 'a')}, {page.Replace('#', 'b')}]}}";
        using (Atlas atlas = Atlas.Parse(Encoding.UTF8.GetBytes(text.Replace('\'', '"'))))
        using (Flipbook twice = atlas.FramesFlipbook(new uint[] { 1, 1 }))
            Equal(atlas.PageImage((int)twice.Page(), out Vec2 size), "b.png");
    }

    static void Queries(SpatialIndex index, Matches matches)
    {
        index.Rebuild(line, teams: new uint[] { 1, 1, 2 });
        var indices = new int[4];
        var distances = new float[4];
        var origins = new Vec3[2];
        index.Nearest(origins, 2, indices, exclude: new[] { 0 }, distances: distances);
        Equal($"{string.Join(" ", indices)}; {distances[1]}", "1 2 1 2; 4");

        QueryDef query = QueryDef.Default;
        query.TeamMask = 1;
        query.ExcludeCount = 1;
        index.Chain(origins, 2, indices, query, exclude: new[] { 0, 1 });
        Equal(string.Join(" ", indices), "1 -1 0 -1");
        Throws<ArgumentException>("exclude has room for 1 items, not 2",
            () => index.Chain(origins, 2, indices, query, new int[1]));
        Throws<ArgumentException>("indices", () => index.Chain(origins, 3, indices));

        index.WithinCapsule(line[0], line[1], 0.5f, matches);
        Equal(string.Join(" ", matches.Get(0).ToArray()), "0 1");
        Throws<ArgumentException>("stride", () => index.WithinCapsule(line, line[0], 1, matches));
    }

    static void JobHooks()
    {
        int tasks = 0;
        IntPtr given = default;
        var hooked = new Vec3[1 << 18];
        var serial = new Vec3[hooked.Length];
        using (Jobs jobs = Jobs.CreateHook((context, task, batch, count) =>
        {
            for (uint i = 0; i < count; ++i, ++tasks) task(batch, i);
            given = context;
        }, (IntPtr)42))
        {
            GC.Collect();
            Library.ScatterCone(line[0], 1, 3, hooked, jobs);
        }
        Library.ScatterCone(line[0], 1, 3, serial);
        Equal(tasks > 1, true);
        Equal(given, (IntPtr)42);
        Throws<HitsparkException>("null", () => Jobs.CreateHook(null));
        Equal(hooked[hooked.Length - 1].Y, serial[serial.Length - 1].Y);
    }

    static void Shots(World world, Snapshot snapshot)
    {
        const ulong id = ulong.MaxValue - 1;
        world.SetTargets(new[] { id, 1UL, 2UL }, line, health: 10.0);
        uint chain = world.DefineChain(ChainDef.Default);
        uint weapon = world.AddWeapon(chain, new Vec3(), 0.1);
        world.UpgradeWeapon(weapon, chain, Library.Unset);
        world.PauseWeapon(weapon, true);
        ShotDef shot = ShotDef.Default;
        shot.Tag = 9;
        world.Fire(chain, new Vec3(), shot);
        world.Snapshot(snapshot);
        ulong hash = world.StateHash();

        world.Step(1);
        Hit hit = world.Hits()[0];
        Equal($"{hit.Target} {hit.Tag} {hit.Killed} {world.Stats().Shots}", $"{id} 9 True 1");
        var targets = new Target[1];
        Equal($"{world.ReadTargets(targets)} {targets[0].Id}", $"3 {id}");
        world.Restore(snapshot);
        Equal(world.StateHash(), hash);

        Throws<ArgumentException>("positions has 3 items, not 2",
            () => world.SetTargets(new ulong[2], line));
        Throws<ArgumentException>("field", () => Strided.Field(line, ref line[1].X));
        world.SetTargets(new ulong[0], new Vec3[0]);
        Equal(world.Stats().Targets, 0);
    }

    static void Drawing(World world, Camera camera)
    {
        world.ShowNumber(world.DefineNumber(NumberDef.Default), 42.0, new Vec3(0, 0, 0.5f));
        Frame own = world.Draw(camera, 1);
        Equal(Encoding.UTF8.GetString(own.Text.Slice(0, (int)own.Labels[0].TextLength)), "42");

        Frame buffers = world.DrawCapacity();
        Equal(buffers.Glyphs.Length, 0);
        IntPtr memory = Marshal.AllocHGlobal(4 << 16);
        buffers.BatchesPointer = memory;
        buffers.GlyphsPointer = memory + (1 << 16);
        buffers.LabelsPointer = memory + (2 << 16);
        buffers.TextPointer = memory + (3 << 16);
        Frame frame = world.DrawInto(camera, 1, buffers);
        Equal($"{frame.GlyphsPointer} {frame.Glyphs.Length}", $"{buffers.GlyphsPointer} 2");
        float left = frame.Glyphs[1].Rect.Left;
        Marshal.FreeHGlobal(memory);

        TriangleMesh mesh = world.DrawTriangles(camera, 1);
        Equal($"{mesh.Batches[0].Count} {mesh.Batches[0].Layer}", "12 0");
        Equal(mesh.Vertices[(int)mesh.Indices[6]].Position.X, left);
    }

    static void Refusals(World world)
    {
        Equal(Throws<HitsparkException>("dt", () => world.Step(-1)).Status, Status.InvalidArgument);
        Equal(Throws<HitsparkException>("box", () => world.RemoveBox(1)).Status, Status.InvalidId);
        Throws<HitsparkException>("struct_size", () => world.DefineChain(new ChainDef()));
        Throws<HitsparkException>("camera must not be null", () => world.Draw(null, 1));
        world.Dispose();
        Throws<ObjectDisposedException>("World", () => world.Step(0));
    }

    static void Main()
    {
        using (var world = new World(WorldDef.Default))
        using (var camera = new Camera(CameraDef.Default))
        using (var index = new SpatialIndex())
        using (var matches = new Matches())
        using (var snapshot = new Snapshot())
        {
            TextAndArraysInStructs();
            Cameras(camera);
            Flipbooks();
            Queries(index, matches);
            JobHooks();
            Shots(world, snapshot);
            Drawing(world, camera);
            Refusals(world);
        }
        Console.WriteLine("passed");
    }
}
