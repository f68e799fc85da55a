// Mistake: north adds 1 to the row, as y does on a graph.
#include <cstdio>

struct Point { int x, y; };
const Point toward[4] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
int tile[50][50];

int &at(Point p) { return tile[p.y][p.x]; }
Point go(Point p, int d) { return {p.x + toward[d % 4].x, p.y + toward[d % 4].y}; }

int main() {
    int n, m, d, sum = 0;
    Point p;
    scanf("%d %d %d %d %d", &n, &m, &p.y, &p.x, &d);
    for (int y = 0; y < n; y++)
        for (int x = 0; x < m; x++) scanf("%d", &tile[y][x]);
    while (at(p) != 1) {
        sum += at(p) == 0;
        at(p) = 2;
        int k = 3;
        while (k >= 0 && at(go(p, d + k)) != 0) k--;
        if (k < 0) p = go(p, d + 2);
        else p = go(p, d = (d + k) % 4);
    }
    printf("%d\n", sum);
}
