"""How the names in tables are shown to readers. Any other name is shown as it is spelt."""

from collections.abc import Collection

# The detectors' labels repeat their `display_name`, so that no figure depends on their code.
NAMES = {
    "c45": "C4.5",
    "knn": "k-NN",
    "none": "No selection",
    "chi_square": "Chi-square",
    "f_score": "F-score",
    "f_score_lead": "F-score lead",
    "malignant_f_score": "Malignant F-score",
    "iqr": "IQR",
    "knn_distance": "k-NN distance",
    "distance_threshold": "(p, Dmin) rule",
    "antihub": "AntiHub",
    "antihub2": "AntiHub2",
    "entropy_antihub": "Entropy AntiHub",
    "relative_density": "Relative density (LOF)",
    "angle_based": "Angle-based (ABOD)",
    "fuzzy_art": "Fuzzy ART",
    "isolation_forest": "Isolation Forest",
    "one_class_svm": "One-class SVM",
    "semi_supervised": "Semi-supervised",
    "pca_c45": "PCA + C4.5",
    "pca_decision_table": "PCA + decision table",
    "pca_knn": "PCA + k-NN",
    "tuned_knn": "Tuned k-NN",
    "mean_distance": "Distance to the mean",
    "roc_auc": "ROC AUC",
    "auc": "ROC AUC",
}


def display(name: object, user_names: Collection[str] = ()) -> str:
    """An entry of NAMES, or else the name spelt as words. `user_names` stay as they were typed."""
    key = str(name)
    if key in user_names:
        return key
    return NAMES.get(key, key.replace("_", " ").capitalize())
