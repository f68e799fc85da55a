// Follows the statement, one quarter turn at a time.
#include <iostream>
using namespace std;

enum { DIRTY, WALL, CLEAN };
const int dr[4] = {-1, 0, 1, 0}, dc[4] = {0, 1, 0, -1};
int room[50][50];

int main() {
    int n, m, r, c, d, cleaned = 0;
    cin >> n >> m >> r >> c >> d;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) cin >> room[i][j];
    while (room[r][c] != WALL) {
        if (room[r][c] == DIRTY) cleaned++;
        room[r][c] = CLEAN;
        bool dirt = false;
        for (int k = 0; k < 4; k++) dirt |= room[r + dr[k]][c + dc[k]] == DIRTY;
        if (dirt) {
            d = (d + 3) % 4;
            if (room[r + dr[d]][c + dc[d]] == DIRTY) r += dr[d], c += dc[d];
        } else {
            r -= dr[d], c -= dc[d];
        }
    }
    cout << cleaned << "\n";
}
