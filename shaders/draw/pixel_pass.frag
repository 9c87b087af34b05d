// The fragment `main` of a PixelPass. It is appended to a shader that defines `shade`.
in vec2 uv;
out vec4 colour;

void main() {
    colour = shade(uv);
}
