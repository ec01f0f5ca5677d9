const QUALITY = 2u;
override gain: f32 = 1.5;

@group(0) @binding(0) var<storage, read_write> samples: array<f32>;
@group(0) @binding(1) var<storage, read_write> traced: atomic<u32>;

fn trace(value: f32) -> f32 {
    return value + f32(atomicAdd(&traced, 1u));
}

fn smoothed(index: u32) -> f32 {
    let radius = QUALITY;
    let width = 2u * radius + 1u;
    if width < 3u {
        return samples[index];
    }
    var sum = 0.0;
    for (var offset = 0u; offset < width; offset++) {
        sum += samples[index + offset];
    }
    return sum / f32(width);
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    let level = QUALITY;
    var value = smoothed(id.x) * gain;
    if level > 3u {
        value = trace(value);
    }
    samples[id.x] = value;
}
