/* Has assimp load each file that is named, as triangles, and prints how many there were. */

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <stdio.h>

int main(int count, char **paths) {
    unsigned long triangles = 0;
    for (int at = 1; at < count; at++) {
        const struct aiScene *scene = aiImportFile(paths[at], aiProcess_Triangulate);
        if (!scene) return 1;
        for (unsigned mesh = 0; mesh < scene->mNumMeshes; mesh++) {
            triangles += scene->mMeshes[mesh]->mNumFaces;
        }
        aiReleaseImport(scene);
    }
    printf("%lu", triangles);
    return 0;
}
